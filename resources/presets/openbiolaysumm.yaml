# The four systems of Veloso and Amorim (2026), with their models and hyperparameters, on all of eLife's train split.
# It needs a GPU, your own copy of UMLS, and a server for DeepSeek-R1: set knowledge.umls.umls.folder and the url.
results: results/openbiolaysumm

datasets:
  elife:
    source: BioLaySumm/BioLaySumm2025-eLife

llms:
  deepseek:
    url: http://localhost:11434/v1 # Ollama's default; on a cluster, an address that the compute nodes reach
    model: deepseek-r1:7b

keywords: {sections: [abstract], count: 10, max_words: 2, dedup: 0.5}

knowledge:
  dbpedia:
    api: {}
    linking: first-hit
    filter: {llm: deepseek, prompt: zero-shot}
    graph: &graph
      embedding: {model: allenai/scibert_scivocab_uncased, max_tokens: 250}
      dimensions: 50
      threshold: 0.7
  umls:
    umls: {folder: null}
    graph: *graph

systems:
  BART:
    model: facebook/bart-base
    architecture: bart
    input: {sections: [abstract, body], max_tokens: 1024}
    training: &training {epochs: 20, learning_rate: 2.0e-6, batch_size: 4}
  BART+YAKE:
    model: facebook/bart-base
    architecture: bart
    input: {sections: [abstract, body], max_tokens: 1024}
    knowledge: {keywords: true}
    training: *training
  UMLS:
    model: allenai/led-base-16384
    input: {sections: [abstract, body], max_tokens: 8192, landmark_words: null}
    knowledge: {graph: umls, graph_nodes: mean}
    training: {epochs: 5, learning_rate: 2.0e-6, batch_size: 2}
  OpenBioLaySumm:
    model: allenai/led-base-16384
    input: {sections: [abstract, body], max_tokens: 8192, landmark_words: null}
    knowledge: {graph: dbpedia, graph_nodes: mean}
    training: {epochs: 20, learning_rate: 2.0e-6, batch_size: 2}

candidates:
  beam: {beams: 4, min_tokens: 100, length_penalty: 2.0, no_repeat_ngram: 3, spare_terms: false}

submissions:
  BART: {systems: [BART], select: beam}
  BART+YAKE: {systems: [BART+YAKE], select: beam}
  UMLS: {systems: [UMLS], select: beam}
  OpenBioLaySumm: {systems: [OpenBioLaySumm], select: beam}

metrics:
  report: [rouge, bleu, readability, style]
