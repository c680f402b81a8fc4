"""One CMake file that holds only what a project's build files use, in place of the general glue."""
