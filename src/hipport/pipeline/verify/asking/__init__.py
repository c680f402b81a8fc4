"""Asks the project's own build how it compiles and links, in a copy of the project."""
