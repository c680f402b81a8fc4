"""`describe`: gathers what the text of a pull request says."""
