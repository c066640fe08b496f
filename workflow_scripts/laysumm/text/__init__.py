"""Plain-text helpers. They know nothing of files or models."""
