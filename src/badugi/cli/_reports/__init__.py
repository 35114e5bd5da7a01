"""What the commands `equity`, `odds` and `advise` share: options, answers and charts."""
