"""The one chat client: a local transformers model or an OpenAI-compatible server, behind a cache of replies."""
