"""The text that PokerStars writes for each hand."""
