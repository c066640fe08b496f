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

submissions:
  beam:
    systems: [M1]
  consensus:
    systems: [M1]
    select: consensus
