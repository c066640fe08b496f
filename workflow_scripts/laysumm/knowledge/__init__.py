"""From an article to its keywords, its concepts and their graph."""
