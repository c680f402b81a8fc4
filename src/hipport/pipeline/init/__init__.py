"""`init`: adds the settings, the commit hook and a CI job to a repository."""
