# What helps a lay summary? Each system differs from its control in one thing, and is trained for as long.
# docs/results.md has the answers at this size. With a GPU, raise each `steps` and `max_tokens`.
datasets:
  elife:
    source: BioLaySumm/BioLaySumm2025-eLife

knowledge:
  terms:
    dumps: {}
    filter: null

pretraining:
  sources: {plos: BioLaySumm/BioLaySumm2025-PLOS} # beside eLife's own train split
  windows: {max_tokens: 1024}
  target_tokens: 256
  held_out: 16
  training: {steps: 60, batch_size: 2, learning_rate: 5.0e-5}

systems:
  M1:
    input: &abstract {sections: [title, abstract]}

  # These go on from M1.
  text: &further
    start_from: M1
    input: *abstract
    training: {steps: 120, batch_size: 2, learning_rate: 5.0e-5}
  keywords:
    <<: *further
    knowledge: {keywords: true}
  definitions:
    <<: *further
    knowledge: {definitions: terms}
  graph:
    <<: *further
    knowledge: {graph: terms}
  wrong-graph:
    <<: *further
    knowledge: {graph: terms, graph_of: another}
  mean-graph:
    <<: *further
    knowledge: {graph: terms, graph_nodes: mean}
  M2:
    <<: *further
    input: &sections {sections: [title, abstract, introduction, discussion], max_tokens: 1536}
  no-landmarks:
    <<: *further
    input: {<<: *sections, landmark_words: null}

  # Pre-training comes before any fine-tuning, so these two start afresh.
  fresh: &afresh
    input: *abstract
    training: {steps: 80, batch_size: 2}
  pretrained:
    <<: *afresh
    start_from: pretraining

llms:
  small: {model: HuggingFaceTB/SmolLM2-135M-Instruct, concurrency: 32}

ranker:
  variants: {llms: [small], articles: 8, max_tokens: 256}
  labels: {relevance: [rouge]}
  training: {epochs: 2}

submissions:
  text: {systems: [text], select: beam}
  keywords: {systems: [keywords], select: beam}
  definitions: {systems: [definitions], select: beam}
  graph: {systems: [graph], select: beam}
  wrong-graph: {systems: [wrong-graph], select: beam}
  mean-graph: {systems: [mean-graph], select: beam}
  M2: {systems: [M2], select: beam}
  no-landmarks: {systems: [no-landmarks], select: beam}
  fresh: {systems: [fresh], select: beam}
  pretrained: {systems: [pretrained], select: beam}
  S1: {systems: [M1], select: beam}
  S2: {systems: [M1], select: ranker}
  S3: {systems: [M1, M2], select: ranker}
  checked: {systems: [M1]}
