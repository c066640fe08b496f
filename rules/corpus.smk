SPLIT_DATASETS = one_of(name for name, dataset in settings.datasets.items() if not dataset.is_unsplit)


rule evaluation_split:
    input:
        source=lambda w: dataset_file(w, w.split),
    output:
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
        references="<results>/corpus/{dataset}/{split}.references.parquet",
    log:
        "<logs>/corpus/{dataset}/{split}.log",
    wildcard_constraints:
        dataset=SPLIT_DATASETS,
        split="validation|test",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.corpus.splits:read_evaluation_split",
        new=lambda w: w.dataset not in settings.own_datasets,
        tracked=lambda w: fingerprint(Path(dataset_file(w, w.split))),
    script:
        RUN_STAGE


rule training_split:
    input:
        source=lambda w: dataset_file(w, "train"),
        evaluation=lambda w: corpus_files("articles", settings.datasets[w.dataset].evaluation_splits),
    output:
        articles=corpus_files("articles", TRAINING_SPLITS),
        references=corpus_files("references", TRAINING_SPLITS),
    log:
        "<logs>/corpus/{dataset}/train.log",
    wildcard_constraints:
        dataset=SPLIT_DATASETS,
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.corpus.splits:split_corpus",
        held_out=lambda w: plain["datasets"][w.dataset]["held_out"],
        seed=settings.seed,
        tracked=lambda w: fingerprint(Path(dataset_file(w, "train"))),
    script:
        RUN_STAGE


rule split_corpus:
    input:
        source=lambda w: dataset_file(w, None),
    output:
        articles=corpus_files("articles", [*TRAINING_SPLITS, "validation", "test"]),
        references=corpus_files("references", [*TRAINING_SPLITS, "validation", "test"]),
    log:
        "<logs>/corpus/{dataset}/split.log",
    wildcard_constraints:
        dataset=one_of(name for name, dataset in settings.datasets.items() if dataset.is_unsplit),
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.corpus.splits:split_corpus",
        shares=lambda w: plain["datasets"][w.dataset]["shares"],
        held_out=lambda w: plain["datasets"][w.dataset]["held_out"],
        seed=settings.seed,
        tracked=lambda w: fingerprint(Path(dataset_file(w, None))),
    script:
        RUN_STAGE
