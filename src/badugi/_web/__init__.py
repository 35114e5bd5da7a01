"""The table in a browser.

`server` has the sockets and their guards, `post` the way out, `host` the clock, the disk and who is
told what, `room` the players and what they may do, and `pictures` what they see. `page/` runs in
the browser.
"""
