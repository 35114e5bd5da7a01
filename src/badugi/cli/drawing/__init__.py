"""What the commands `equity`, `odds` and `advise` share: options, reports and pictures."""
