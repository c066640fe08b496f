RANKER_DATASETS = [name for name, dataset in settings.datasets.items() if dataset.serves_ranker]
# Variants are made from the train split. The systems' own candidates come from the slice that they did not train on.
LABELLED_SPLITS = ["train"] * bool(settings.ranker.variants.llms) + ["ranker"] * settings.ranker.own_candidates
TUNING_LABELS = expand("<results>/ranker/labels/{dataset}/tuning.parquet", dataset=RANKER_DATASETS)
TUNING_RANKINGS = [path for name in RANKER_DATASETS for path in pool_files("rankings", settings.ranked, name, "tuning")]


rule variants:
    input:
        lambda w: llm_files(settings.llms[w.llm]),
        articles="<results>/corpus/{dataset}/train.articles.parquet",
        references="<results>/corpus/{dataset}/train.references.parquet",
    output:
        variants="<results>/ranker/variants/{dataset}/{llm}.parquet",
    log:
        "<logs>/ranker/variants/{dataset}/{llm}.log",
    conda:
        ENVIRONMENT
    threads: cores_for(variants_job, alone=True)
    resources:
        **resources_for(variants_job),
    params:
        stage="laysumm.ranking.variants:rewrite",
        name="{llm}",
        tracked=lambda w: llm_identity(settings.llms[w.llm]),
        llm=lambda w, input: plain["llms"][w.llm],
        options=settings.ranker.variants.model_dump(exclude={"llms"}),
        root=DOWNLOADS,
        cache=REPLY_CACHE,
        seed=settings.seed,
    script:
        RUN_STAGE


rule label:
    input:
        metric_files(settings.ranker.labels.metrics),
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
        references="<results>/corpus/{dataset}/{split}.references.parquet",
        texts=lambda w: (
            expand("<results>/ranker/variants/{dataset}/{llm}.parquet", llm=settings.ranker.variants.llms, **w)
            if w.split == "train"
            else pool_files("candidates", settings.ranked)
        ),
    output:
        labels="<results>/ranker/labels/{dataset}/{split}.parquet",
    log:
        "<logs>/ranker/labels/{dataset}/{split}.log",
    conda:
        ENVIRONMENT
    threads: cores_for(metric_job(settings.ranker.labels.metrics))
    resources:
        **resources_for(metric_job(settings.ranker.labels.metrics)),
    params:
        stage="laysumm.ranking.labels:label",
        metrics=metric_options(settings.ranker.labels.metrics),
        with_originals=lambda w: w.split in LABELLED_SPLITS,
        root=DOWNLOADS,
    script:
        RUN_STAGE


rule train_ranker:
    input:
        model_files(settings.ranker.model),
        labels=expand(
            "<results>/ranker/labels/{dataset}/{split}.parquet", dataset=RANKER_DATASETS, split=LABELLED_SPLITS
        ),
        articles=expand(
            "<results>/corpus/{dataset}/{split}.articles.parquet", dataset=RANKER_DATASETS, split=LABELLED_SPLITS
        ),
    output:
        folder=directory("<results>/ranker/model"),
    log:
        "<logs>/ranker/train.log",
    conda:
        ENVIRONMENT
    threads: cores_for("ranker")
    resources:
        **resources_for("ranker"),
    params:
        **launching("ranker", "laysumm.ranking.learn:learn"),
        checkpoints=lambda w, output: Path(output.folder).with_name("model.checkpoints"),
        base=lambda w: downloaded(settings.ranker.model),
        sections=settings.ranker.sections,
        max_tokens=settings.ranker.max_tokens,
        contrast=settings.ranker.contrast,
        training=lambda w, input: plain["ranker"]["training"],
        tracked=without_save_minutes(settings.ranker.training),
        precision=settings.precision,
        seed=settings.seed,
    script:
        RUN_STAGE


rule rank:
    input:
        folder="<results>/ranker/model",
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
        candidates="<results>/candidates/{dataset}/{system}/{decoding}/{split}.parquet",
    output:
        rankings="<results>/rankings/{dataset}/{system}/{decoding}/{split}.parquet",
    log:
        "<logs>/rankings/{dataset}/{system}/{decoding}/{split}.log",
    conda:
        ENVIRONMENT
    threads: cores_for("gpu")
    resources:
        **resources_for("gpu"),
    params:
        stage="laysumm.ranking.predict:predict",
        precision=settings.precision,
    script:
        RUN_STAGE


rule ranker_quality:
    input:
        labels=TUNING_LABELS,
        rankings=TUNING_RANKINGS,
    output:
        report="<results>/ranker/quality.parquet",
    log:
        "<logs>/ranker/quality.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.ranking.quality:assess",
    script:
        RUN_STAGE


rule fit_weights:
    """Run on request only: snakemake --cores all fit_weights"""
    input:
        metric_files(["support"]),
        articles=expand("<results>/corpus/{dataset}/tuning.articles.parquet", dataset=RANKER_DATASETS),
        labels=TUNING_LABELS,
        rankings=TUNING_RANKINGS,
    output:
        weights="<results>/ranker/weights.parquet",
    log:
        "<logs>/ranker/weights.log",
    conda:
        ENVIRONMENT
    threads: cores_for("gpu")
    resources:
        **resources_for("gpu"),
    params:
        stage="laysumm.selection.weights:fit_weights",
        support=plain["metrics"]["support"],
        root=DOWNLOADS,
    script:
        RUN_STAGE
