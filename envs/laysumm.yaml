# For --sdm conda. The package itself is found beside the script that the rules run.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - accelerate>=1.10
      - datasets>=4
      - huggingface-hub>=1.0
      - nltk>=3.9
      - numpy>=2
      - openai>=2
      - pyarrow>=21
      - pydantic>=2.11
      - pyphen>=0.14
      - pyyaml>=6
      - rouge-score-rs>=0.2.1
      - sacrebleu>=2.4
      - scipy>=1.13
      - sentencepiece>=0.2
      - snakemake>=9.27,<10
      - textstat==0.7.3
      - torch>=2.11,<3
      - tqdm>=4.66
      - transformers>=5.27,<6
      - typer>=0.15
