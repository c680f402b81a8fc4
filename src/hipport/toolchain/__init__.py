"""Everything that needs a compiler's headers or libclang."""
