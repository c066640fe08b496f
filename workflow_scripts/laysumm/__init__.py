"""Train, run and score lay summarisers for biomedical articles."""

__version__ = "0.1.0"
