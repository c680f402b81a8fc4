"""Finds the CUDA that a project uses from outside its C++ sources."""
