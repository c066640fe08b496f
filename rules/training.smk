rule fine_tune:
    input:
        base_files,
        lambda w: [path for split in ("train", "stopping") for path in knowledge_files(w, split).values()],
        unpack(projection_file),
        articles=corpus_files("articles", ["train", "stopping"]),
        references=corpus_files("references", ["train", "stopping"]),
    output:
        folder=directory("<results>/models/{dataset}/{system}"),
    log:
        "<logs>/fine_tune/{dataset}/{system}.log",
    wildcard_constraints:
        system=systems_where("train", True),
    conda:
        ENVIRONMENT
    threads: cores_for("fine_tuning")
    resources:
        **resources_for("fine_tuning"),
    params:
        **launching("fine_tuning", "laysumm.training.finetune:fine_tune"),
        # Not an output, which Snakemake would delete before the job could resume from it.
        checkpoints=lambda w, output: Path(output.folder).with_name(f"{w.system}.checkpoints"),
        base=base_folder,
        architecture=system_setting("architecture"),
        input_settings=system_setting("input"),
        knowledge=lambda w, input: [knowledge_files(w, split) for split in ("train", "stopping")],
        graph_nodes=lambda w: settings.systems[w.system].knowledge.graph_nodes,
        training=lambda w, input: plain["systems"][w.system]["training"],
        tracked=lambda w: without_save_minutes(settings.systems[w.system].training),
        precision=settings.precision,
        seed=settings.seed,
    script:
        RUN_STAGE


rule adopt_checkpoint:
    input:
        base_files,
        unpack(projection_file),
        references=lambda w: corpus_files("references", {"train"} & set(settings.datasets[w.dataset].given_splits)),
    output:
        folder=directory("<results>/models/{dataset}/{system}"),
    log:
        "<logs>/adopt_checkpoint/{dataset}/{system}.log",
    wildcard_constraints:
        system=systems_where("train", False),
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.training.finetune:adopt",
        base=base_folder,
        architecture=system_setting("architecture"),
        graph_nodes=lambda w: settings.systems[w.system].knowledge.graph_nodes,
    script:
        RUN_STAGE
