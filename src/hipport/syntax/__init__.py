"""Reads C, C++ and CUDA text. Knows the language, but nothing of what HIP offers."""
