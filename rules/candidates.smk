rule decode:
    input:
        lambda w: knowledge_files(w, w.split).values(),
        folder=model_folder,
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
    output:
        candidates=temp("<results>/candidates/{dataset}/{system}/{decoding}/{split}/{shard}-of-{shards}.parquet"),
    log:
        "<logs>/candidates/{dataset}/{system}/{decoding}/{split}/{shard}-of-{shards}.log",
    wildcard_constraints:
        system=systems_where("model"),
    conda:
        ENVIRONMENT
    threads: cores_for("gpu")
    resources:
        **resources_for("gpu"),
    params:
        stage="laysumm.candidates.decoded:generate",
        system="{system}",
        decoding="{decoding}",
        shard=lambda w: [int(w.shard), int(w.shards)],
        options=lambda w: plain["candidates"][w.decoding],
        input_settings=system_setting("input"),
        knowledge=lambda w, input: knowledge_files(w, w.split),
        precision=settings.precision,
        seed=lambda w: settings.seed if w.decoding == "samples" else 0,
    script:
        RUN_STAGE


rule prompt:
    input:
        lambda w: llm_files(settings.llms[settings.systems[w.system].llm]),
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
    output:
        candidates=temp("<results>/candidates/{dataset}/{system}/{decoding}/{split}/{shard}-of-{shards}.parquet"),
    log:
        "<logs>/candidates/{dataset}/{system}/{decoding}/{split}/{shard}-of-{shards}.log",
    wildcard_constraints:
        system=systems_where("llm"),
    conda:
        ENVIRONMENT
    threads: cores_for(prompt_job, alone=True)
    resources:
        **resources_for(prompt_job),
    params:
        stage="laysumm.candidates.prompted:generate",
        system="{system}",
        decoding="{decoding}",
        shard=lambda w: [int(w.shard), int(w.shards)],
        prompting=lambda w: plain["systems"][w.system],
        tracked=lambda w: llm_identity(settings.llms[settings.systems[w.system].llm]),
        llm=lambda w, input: plain["llms"][settings.systems[w.system].llm],
        temperatures=lambda w: settings.candidates.temperatures(w.decoding),
        root=DOWNLOADS,
        cache=REPLY_CACHE,
        seed=lambda w: settings.seed if w.decoding == "samples" else 0,
    script:
        RUN_STAGE


rule gather_candidates:
    input:
        shards=expand(
            "<results>/candidates/{dataset}/{system}/{decoding}/{split}/{shard}-of-{shards}.parquet",
            shard=range(1, settings.candidates.shards + 1),
            shards=settings.candidates.shards,
            allow_missing=True,
        ),
    output:
        gathered="<results>/candidates/{dataset}/{system}/{decoding}/{split}.parquet",
    log:
        "<logs>/candidates/{dataset}/{system}/{decoding}/{split}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.artifacts:gather",
    script:
        RUN_STAGE
