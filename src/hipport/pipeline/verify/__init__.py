"""Compiles a converted project, and turns what the compilers say into findings."""
