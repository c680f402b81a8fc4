"""Runs hipcc's optimised device code on the CPU, with a GPU's wavefront. See docs/verifying.md."""
