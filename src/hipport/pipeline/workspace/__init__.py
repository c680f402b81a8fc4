"""Loads a project, and answers questions about files other than the one at hand."""
