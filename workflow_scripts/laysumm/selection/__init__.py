"""From a pool of candidates to a submission."""
