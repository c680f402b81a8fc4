"""The rewrites that need more than a pattern: each finds the places for one kind of edit."""
