# Ahuir et al. (2024), with their models, data and hyperparameters. It takes a GPU cluster: see docs/cluster.md.
results: results/elirf

datasets:
  elife:
    source: BioLaySumm/BioLaySumm2025-eLife
  plos:
    source: BioLaySumm/BioLaySumm2025-PLOS

pretraining:
  model: allenai/led-base-16384
  sources: # beside both train splits
    pubmed: https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/
    papers: ccdv/pubmed-summarization
  shards: 16
  windows: {max_words: 4000, max_tokens: 4096, overlap: 1}
  held_out: 512
  training:
    epochs: 3
    learning_rate: 5.0e-5
    schedule: constant
    warmup: 0
    batch_size: 128
    accumulation: 32 # 4 on each of their 8 GPUs
    gradient_checkpointing: true
    optimiser: adamw-8bit
    save_minutes: 60

systems:
  M1:
    start_from: pretraining
    input: {sections: [abstract]}
    training: {epochs: 10, learning_rate: 5.0e-5, warmup: 0, batch_size: 4, patience: 10}
  M2:
    start_from: pretraining
    input: {sections: [abstract, introduction, discussion]}
    training: {epochs: 10, learning_rate: 5.0e-5, warmup: 0, batch_size: 4, patience: 10}

candidates:
  beam: {spare_terms: false}
  samples: {count: 10, spare_terms: false}

llms: # Llama 2 is gated: accept its licence on the hub, and set HF_TOKEN
  vicuna: {model: lmsys/vicuna-13b-v1.5}
  alpaca: {model: chavinlo/alpaca-13b}
  openchat: {model: openchat/openchat_3.5}
  llama: {model: meta-llama/Llama-2-13b-chat-hf}

ranker:
  model: kiddothe2b/biomedical-longformer-large
  sections: [abstract]
  max_tokens: 4096
  own_candidates: false
  variants:
    llms: [vicuna, alpaca, openchat, llama]
    articles: 320 # about 20,000 texts, as theirs
  labels:
    relevance: [rouge, bertscore]
    readability: [readability, lens]
    factuality: [alignscore]
  contrast: 0
  training:
    epochs: 5
    learning_rate: 5.0e-5
    warmup: 0
    batch_size: 1
    accumulation: 12 # 48 texts a step
    gradient_checkpointing: true
    optimiser: adamw-8bit

submissions:
  S1: {systems: [M1], select: beam}
  S2: {systems: [M1], select: ranker}
  S3: {systems: [M1, M2], select: ranker}

metrics:
  report: [rouge, bertscore, readability, lens, alignscore, summac]
