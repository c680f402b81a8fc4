"""Finds each build of the GPU code, and what its command needs for that code to be compiled."""
