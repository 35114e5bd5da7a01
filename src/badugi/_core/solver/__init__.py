"""The loops of the solver and of its judge."""
