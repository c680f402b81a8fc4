// Compiled in place of a source that the `cuda-only` setting leaves out of the ROCm build.
