"""Writes guards and the generated folder as text, and checks the result. No I/O."""
