"""Joins the other packages into plans: what to write, and what to report."""
