"""Networks and decoding, on torch and transformers alone."""
