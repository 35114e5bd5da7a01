"""PHH, the TOML-based Poker Hand History format."""
