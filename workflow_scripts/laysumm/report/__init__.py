"""The pages that people read: a run's report, and a new paper's summary."""
