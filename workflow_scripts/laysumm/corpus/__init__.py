"""From the files that users hold to articles and splits."""
