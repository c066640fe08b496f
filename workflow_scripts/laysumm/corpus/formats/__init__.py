"""One reader a format. Each yields rows of named columns, with their place for error messages."""
