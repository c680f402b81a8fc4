"""Source and rules in; sites, neutral edits and findings out. No I/O."""
