# PLOS author summaries from the title and abstract, small enough for a CPU. docs/results.md has its scores.
# To read files in place of the hub, see "Your own files" in docs/configuration.md.
datasets:
  plos:
    source: BioLaySumm/BioLaySumm2025-PLOS

systems:
  M1:
    input:
      sections: [title, abstract]
    training:
      steps: 1071 # one epoch of 4,282 articles

candidates:
  samples: {count: 4, temperatures: [0.3, 0.5]}

submissions:
  checked:
    systems: [M1]
  S1:
    systems: [M1]
    select: beam
