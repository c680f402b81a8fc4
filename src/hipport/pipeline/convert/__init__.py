"""Plans what `convert` and `revert` write, and what `check` reports."""
