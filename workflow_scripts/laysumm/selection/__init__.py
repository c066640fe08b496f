"""From a model to candidates, and from candidates to a submission."""
