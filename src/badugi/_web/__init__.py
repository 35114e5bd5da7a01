"""The table in a browser.

server      the page and the sockets over HTTP, and their guards
origins     which page may open a socket, and where the page may connect
outbox      messages on their way out
requests    reading what a browser sends
host        runs the table: does what clients ask, and makes the table's own moves
audience    who is connected, and what each is sent
clock       how long the table waits
coach       hints and scores, priced beside the game
bot_faults  what the players are told of a bot that fails
background  slow work, off the event loop
room        one hand after another: what each player may do now, and what follows
seats       who sits at the table
names       which names may sit together
log         what has happened, for everyone or for one player
pictures    what the browsers see of a hand
wording     messages in English
page/       what runs in the browser, and the messages in each language
"""
