"""Decides which branch of each `#if` the ROCm build takes, and reports what it loses there."""
