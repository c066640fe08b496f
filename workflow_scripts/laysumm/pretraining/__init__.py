"""Windows of biomedical text, the four tasks made from them, and training on those."""
