"""The Python half of the build glue. It needs only the standard library of Python 3.8."""
