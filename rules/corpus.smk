rule evaluation_split:
    input:
        source=lambda w: source_file(w.dataset, w.split),
    output:
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
        references="<results>/corpus/{dataset}/{split}.references.parquet",
    log:
        "<logs>/corpus/{dataset}/{split}.log",
    wildcard_constraints:
        split="validation|test",
    conda:
        ENVIRONMENT
    params:
        stage="laysumm.corpus.splits:read_evaluation_split",
    script:
        RUN_STAGE


rule training_split:
    input:
        source=lambda w: source_file(w.dataset, "train"),
        evaluation=lambda w: corpus_files("articles", settings.datasets[w.dataset].evaluation_splits),
    output:
        articles=corpus_files("articles", TRAINING_SPLITS),
        references=corpus_files("references", TRAINING_SPLITS),
    log:
        "<logs>/corpus/{dataset}/train.log",
    conda:
        ENVIRONMENT
    params:
        stage="laysumm.corpus.splits:read_training_split",
        held_out=lambda w: plain["datasets"][w.dataset]["held_out"],
        seed=settings.seed,
    script:
        RUN_STAGE
