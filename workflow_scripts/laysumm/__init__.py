"""Train, run and score lay summarisers for biomedical articles."""
