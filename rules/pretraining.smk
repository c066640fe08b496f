rule windows:
    input:
        model_files(PRETRAINING.model),
        source=text_source,
        evaluation=[
            f"<results>/corpus/{name}/{split}.articles.parquet"
            for name in settings.own_datasets
            for split in [*settings.datasets[name].evaluation_splits, *settings.datasets[name].held_out_splits]
        ],
    output:
        windows="<results>/pretraining/windows/{source}/{shard}-of-{shards}.parquet",
        held_out="<results>/pretraining/windows/{source}/{shard}-of-{shards}.held-out.parquet",
    log:
        "<logs>/windows/{source}/{shard}-of-{shards}.log",
    conda:
        ENVIRONMENT
    threads: lambda w: cluster.cpu.cores if on_cluster() else max(1, all_cores() // PRETRAINING.shards)
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.pretraining.windowing:make_windows",
        base=lambda w: downloaded(PRETRAINING.model),
        settings=plain["pretraining"]["windows"],
        shard=lambda w: [int(w.shard), int(w.shards)],
        held_out_documents=-(-PRETRAINING.held_out // PRETRAINING.shards),
        tracked=lambda w: fingerprint(source) if isinstance(source := PRETRAINING.sources.get(w.source), Path) else 0,
    script:
        RUN_STAGE


rule pretrain:
    input:
        model_files(PRETRAINING.model),
        windows=window_files(""),
        held_out=window_files(".held-out"),
    output:
        folder=directory("<results>/pretraining/model"),
    log:
        "<logs>/pretrain.log",
    conda:
        ENVIRONMENT
    threads: cores_for("pretraining")
    resources:
        **resources_for("pretraining"),
    params:
        **launching("pretraining", "laysumm.pretraining.pretrain:pretrain"),
        checkpoints=lambda w, output: Path(output.folder).with_name("model.checkpoints"),
        base=lambda w: downloaded(PRETRAINING.model),
        architecture=PRETRAINING.architecture,
        tasks=plain["pretraining"]["tasks"],
        target_tokens=PRETRAINING.target_tokens,
        held_out_windows=PRETRAINING.held_out,
        training=lambda w, input: plain["pretraining"]["training"],
        tracked=without_save_minutes(PRETRAINING.training),
        precision=settings.precision,
        seed=settings.seed,
    script:
        RUN_STAGE
