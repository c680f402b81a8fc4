"""CMake, Make and PyTorch: the glue that is generated, and the edits that wire it in."""
