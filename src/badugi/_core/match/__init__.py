"""A match between bots: its hands, and the luck of their cards."""
