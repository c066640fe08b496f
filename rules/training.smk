rule fine_tune:
    input:
        base=base_model,
        articles=corpus_files("articles", ["train", "stopping"]),
        references=corpus_files("references", ["train", "stopping"]),
    output:
        folder=directory("<results>/models/{dataset}/{system}"),
    log:
        "<logs>/fine_tune/{dataset}/{system}.log",
    wildcard_constraints:
        system=systems_that_train(True),
    conda:
        ENVIRONMENT
    threads: ALL_CORES
    params:
        stage="laysumm.training.finetune:fine_tune",
        # Not an output, which Snakemake would delete before the job could resume from it.
        checkpoints=lambda w, output: Path(output.folder).with_name(f"{w.system}.checkpoints"),
        architecture=system_setting("architecture"),
        input_settings=system_setting("input"),
        training=system_setting("training"),
        precision=settings.precision,
        seed=settings.seed,
    script:
        RUN_STAGE


rule adopt_checkpoint:
    input:
        base=base_model,
        references=lambda w: corpus_files("references", {"train"} & set(settings.datasets[w.dataset].given_splits)),
    output:
        folder=directory("<results>/models/{dataset}/{system}"),
    log:
        "<logs>/adopt_checkpoint/{dataset}/{system}.log",
    wildcard_constraints:
        system=systems_that_train(False),
    conda:
        ENVIRONMENT
    params:
        stage="laysumm.training.finetune:adopt",
        architecture=system_setting("architecture"),
    script:
        RUN_STAGE
