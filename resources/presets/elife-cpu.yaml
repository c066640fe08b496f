# eLife digests from the title and abstract, trained in half an hour on two cores. docs/results.md has its scores.
# To read files in place of the hub, see "Your own files" in docs/configuration.md.
datasets:
  elife:
    source: BioLaySumm/BioLaySumm2025-eLife

systems:
  M1:
    model: facebook/bart-large-cnn
    architecture: bart
    input:
      sections: [title, abstract]
    training:
      steps: 260
      learning_rate: 6.0e-5

candidates:
  samples: {count: 4, temperatures: [0.3, 0.5]}

submissions:
  checked: # the truest
    systems: [M1]
  full: # as long as a digest and the best by ROUGE, but with far more false background
    systems: [M1]
    revision: {max_study_risk: 0.55, max_background_risk: 0.9, max_quoted: 0.15, caution: 0.05}
  S1:
    systems: [M1]
    select: beam
