rule select:
    input:
        lambda w: metric_files(["support"] if settings.uses_support(settings.submissions[w.submission]) else []),
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
        candidates=lambda w: pool_files(
            "rankings" if settings.uses_ranker(settings.submissions[w.submission]) else "candidates",
            [settings.submissions[w.submission]],
        ),
    output:
        selection="<results>/selection/{submission}/{split}/{dataset}.candidates.parquet",
        revisions="<results>/selection/{submission}/{split}/{dataset}.revisions.parquet",
        submission="<results>/submissions/{submission}/{split}/{dataset}.parquet",
    log:
        "<logs>/select/{submission}/{split}/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: cores_for(selection_job)
    resources:
        **resources_for(selection_job),
    params:
        **{key: selection_option(key) for key in ("method", "weights", "shortlist", "revision", "support", "seed")},
        stage="laysumm.selection.choose:choose",
        root=DOWNLOADS,
        cache=settings.results / "judgments",
    script:
        RUN_STAGE


rule submission_text:
    input:
        submission="<results>/submissions/{submission}/{split}/{dataset}.parquet",
    output:
        text="<results>/submissions/{submission}/{split}/{dataset}.txt",
    log:
        "<logs>/submission/{submission}/{split}/{dataset}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.selection.submission:write_text",
    script:
        RUN_STAGE


rule submission_archive:
    input:
        texts=lambda w: [
            f"<results>/submissions/{w.submission}/{w.split}/{name}.txt" for name in datasets_with(w.split)
        ],
    output:
        archive="<results>/submissions/{submission}/{split}.zip",
    log:
        "<logs>/submission/{submission}/{split}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.selection.submission:write_archive",
    script:
        RUN_STAGE
