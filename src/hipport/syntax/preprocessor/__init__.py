"""Reads directives, macros and includes, and works out which compilations see each line."""
