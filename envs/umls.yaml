# For --sdm conda: the two UMLS rules, which need no torch.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - medspacy-quickumls>=3.2,<4
      - pyarrow>=21
      - pydantic>=2.11
      - snakemake>=9.27,<10
      - tqdm>=4.66
