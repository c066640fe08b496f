# A prompted LLM behind a server, with no training: its candidates are checked, and one is chosen.
# Set the url and the model, and point the dataset at your own articles.
datasets:
  articles:
    source:
      test: resources/example/test.jsonl

llms:
  server:
    url: http://localhost:11434/v1 # Ollama's default; vLLM and llama.cpp work alike
    model: llama3.1:8b

systems:
  prompted:
    llm: server
    sections: [title, abstract, introduction, discussion] # default: [title, abstract]
    max_words: 2000 # of input, shared among the sections
    max_tokens: 1024 # of reply; a reasoning model needs several thousand
    # prompt: "... {text}" replaces the built-in one

candidates:
  samples:
    count: 4

submissions:
  checked:
    systems: [prompted]
    revision: # the risk is fitted on a weak writer, and overstates a good one's; what is contradicted still goes
      max_study_risk: 0.7
      max_background_risk: 1
