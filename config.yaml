# Every setting. As shipped, this runs the made-up example on a CPU.
# A key that is left out takes the value shown here, unless its comment gives another default.
# A file given with --configfile replaces this one. docs/configuration.md has recipes.

results: results # where every artifact goes
seed: 0
precision: auto # auto, float32 or bfloat16; auto is bfloat16 where the hardware has it

datasets:
  example:
    source: # a file or folder for each split; or one for all, to draw the splits from; or a data set on the hub
      train: resources/example/train.jsonl
      validation: resources/example/validation.jsonl
      test: resources/example/test.jsonl
    shares: {validation: 0.1, test: 0.1} # of a source that has no splits
    trained_on: null # another dataset, whose models summarise this source's new papers
    held_out: # articles taken out of train; each slice is at most a tenth of it
      stopping: 32 # for early stopping
      ranker: 64 # whose candidates the ranker learns from
      tuning: 48 # for your own tuning, and to measure the ranker
    summarise: null # a list of splits, such as [tuning]; null is validation and test

llms: # default: none
  small:
    model: HuggingFaceTB/SmolLM2-135M-Instruct # a hub name or folder; with a url, the server's name for it
    url: null # an OpenAI-compatible server, such as http://localhost:11434/v1
    api_key_variable: LAYSUMM_API_KEY # the environment variable that holds the server's key
    concurrency: 8 # requests at once, or a local model's batch size
    retries: 5
    timeout_seconds: 600

keywords: # by YAKE
  sections: [abstract] # [abstract, body] is the whole article
  count: 10
  max_words: 2
  dedup: 0.5 # a keyword more alike than this to a better one, by Levenshtein, is dropped

knowledge: # default: none; docs/knowledge.md has the other sources: api, dumps and umls
  terms:
    glossary: resources/example/glossary.csv # CSV, TSV or Parquet, or a list of them
    linking: checked # first-hit is the rule of Veloso and Amorim
    filter: # null keeps every concept
      llm: null # one of llms; null is google/flan-t5-base on this machine
      prompt: few-shot # zero-shot is the paper's
    graph:
      embedding:
        model: sentence-transformers/all-MiniLM-L6-v2 # any BERT-like encoder, such as SciBERT
        max_tokens: 250
      dimensions: 50 # after PCA
      threshold: 0.7 # the cosine above which two concepts are joined
      max_degree: null # a cap on a node's edges; the most alike stay

pretraining: # default: none; docs/cluster.md has the tasks and the sources
  model: facebook/bart-base
  architecture: led
  sources: {} # by name: a file or folder, a hub data set, or the URL of a file or of a folder of PubMed XML
  datasets: null # whose train splits join them; null is all
  shards: 1 # jobs for each source
  windows:
    max_words: 4000
    max_tokens: 8192 # landmarks included
    landmark_words: 20
    overlap: 0 # the share of max_words that may repeat the window before; 1 is the paper's
  tasks: {permutation: 1, infilling: 1, gap_sentences: 1, next_segment: 1} # weights
  target_tokens: 1024 # or as many as the decoder has
  held_out: 64 # windows to measure each task's loss on
  training: # as for a system, with the same defaults
    steps: 4
    batch_size: 2
    learning_rate: 1.0e-5

systems: # only those that a submission names are run; resources/presets/llm.yaml shows a prompted one
  M1:
    model: facebook/bart-base # a hub name or folder: any LED or BART checkpoint
    architecture: led # led lengthens a BART checkpoint; bart runs it as it is
    input:
      sections: [title, abstract] # default: [abstract]; also introduction, methods, results, discussion, body, authors
      max_tokens: 4096 # shared among the sections
      landmark_words: 20 # a <sent> token after each run of sentences this long; null for none
    knowledge:
      keywords: false # put the keywords before the article
      definitions: null # a source of knowledge, whose definitions go before the article
      graph: null # a source of knowledge, whose concept graph the model reads
      graph_nodes: states # the decoder sees each node; mean is one vector for all, as in the paper
      graph_of: own # another gives each article its neighbour's graph, as a control
    train: true # false uses the checkpoint as it is
    training:
      epochs: 3
      steps: null # in place of epochs
      learning_rate: 1.0e-4
      schedule: linear # linear, cosine or constant
      warmup: 0.05 # share of all steps
      weight_decay: 0.01
      batch_size: 4
      accumulation: 1 # batches a step, over all GPUs; rounded up to a multiple of their number
      gradient_checkpointing: null # less memory, more time; null is on for batches of 4,096 tokens, in one process
      optimiser: adamw # or adamw-8bit
      zero: null # DeepSpeed's stage, 2 or 3; null is 2 for several processes, and no DeepSpeed for one
      processes: null # on each node; null is one a GPU, or one if there is none
      patience: 2 # stop after this many epochs with no gain on the stopping slice
      save_minutes: 10 # at most this much work is lost to a kill
  M2:
    start_from: pretraining # in place of model: the pre-trained one, or another system's
    input:
      sections: [abstract, introduction, discussion]
    knowledge:
      graph: terms

candidates:
  beam:
    beams: 4 # 1 is greedy search
    length_penalty: 2.0
    min_tokens: null # null: the 25th percentile of the training summaries
    max_tokens: null # null: their 95th percentile
    no_repeat_ngram: 3 # in tokens; 0 allows repeats
    spare_terms: true # the article's terms of several tokens may still be repeated; false is the papers' rule
  samples:
    count: 10
    temperatures: [0.4, 0.7] # the samples take these in turn
    top_k: 20
    min_tokens: null
    max_tokens: null
    no_repeat_ngram: 3
    spare_terms: true
  shards: 1 # jobs for each split

ranker: # default: none; `ranker: {}` trains one with the defaults
  model: sentence-transformers/all-MiniLM-L6-v2 # Longformer, or BERT or RoBERTa to lengthen
  sections: [title, abstract]
  max_tokens: 2048 # source and summary together
  own_candidates: true # learn from the systems' candidates on the ranker slice
  variants: # and from LLM rewrites of training abstracts and summaries
    llms: [small] # default: none
    articles: 2 # default: 500
    max_tokens: 128 # default: 512
    temperature: 0.8
    # prompts: {name: "... {text}"} replaces the four built in: plain, technical, brief, embellished
  labels: # the metrics that make each label
    relevance: [rouge] # default: [rouge, bertscore]
    readability: [readability] # also lens
    factuality: [support] # also alignscore, summac
  contrast: 3 # weight of the errors within one article's pool; 0 is plain regression
  training: # as for a system, but a batch counts groups of up to four texts
    batch_size: 1

submissions:
  checked:
    systems: [M1]
    select: combined # combined, beam, consensus, ranker or random
    pool: null # [beam], [samples] or both; null is both for combined, and samples for the last three
    weights: # of each signal in combined; 0 turns one off
      ranker: 0.02
      consensus: 0.12
      readability: 0.21
      support: 0.47
      unsupported: -0.0007 # for each number or name that the article lacks
    shortlist: 2 # candidates that get the costly support signal
    revise: null # replace or drop the sentences that fail the check; null is true for combined only
    revision:
      max_study_risk: 0.42 # a sentence about the study fails above this chance of being false
      max_background_risk: 0.42 # and any other sentence above this one
      max_quoted: 0.075 # the words that may be quoted from the abstract, as a share of the chosen candidate's
      plainness: 0.01 # what a grade of FKGL counts against a replacement
      caution: 0.3 # what its risk counts against it
  S1: # the three submissions of Ahuir et al.
    systems: [M1]
    select: beam
  S2:
    systems: [M1]
    select: ranker
  S3:
    systems: [M1, M2]
    select: ranker

metrics: # docs/metrics.md has the settings of meteor, bertscore, lens, alignscore and summac
  report: [rouge, readability, support, novelty, style] # also bleu and those five
  support:
    model: cross-encoder/nli-MiniLM2-L6-H768 # any NLI model
    evidence_sentences: 3
    precision: auto
