"""What the names in a file mean: symbols, types and constants."""
