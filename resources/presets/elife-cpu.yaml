# eLife digests from the title and abstract, small enough for a CPU.
# To read files in place of the hub, see "Your own files" in docs/configuration.md.
datasets:
  elife:
    source: BioLaySumm/BioLaySumm2025-eLife

systems:
  M1:
    model: facebook/bart-base
    input:
      sections: [title, abstract]
    training:
      epochs: 3
      learning_rate: 1.0e-4
      batch_size: 4

llms:
  small:
    model: HuggingFaceTB/SmolLM2-135M-Instruct
    concurrency: 32

ranker:
  variants:
    llms: [small]
    articles: 8
    max_tokens: 256
  labels:
    relevance: [rouge]
  training:
    epochs: 2

submissions:
  checked:
    systems: [M1]
  S1:
    systems: [M1]
    select: beam
  S2:
    systems: [M1]
    select: ranker
  consensus:
    systems: [M1]
    select: consensus
