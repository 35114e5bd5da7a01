"""Many hands at one table, with no I/O. The terminal and the web share it."""
