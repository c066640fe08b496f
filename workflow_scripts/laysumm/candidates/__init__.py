"""Several summaries an article, from a model or a prompted LLM."""
