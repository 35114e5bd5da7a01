"""Sampling, enumerating and planning draws."""
