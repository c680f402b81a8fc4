"""The project on disk: its root, settings and files."""
