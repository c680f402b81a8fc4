"""Everything that the user reads. The only importer of rich."""
