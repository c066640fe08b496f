"""Examples, batches and the Trainer set-up."""
