"""The learned ranker: variants, labels, training, predictions and their quality."""
