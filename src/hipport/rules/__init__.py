"""Loads, validates and indexes the YAML rules."""
