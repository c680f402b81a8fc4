"""Finds code that compiles for AMD and then misbehaves. The analyses err towards silence."""
