"""The solver's loops for real cards: on the last round, and with the cards that one has seen."""
