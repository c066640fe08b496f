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
    threads: ALL_CORES
    params:
        stage="laysumm.selection.choose:choose",
        method=lambda w: settings.submissions[w.submission].select,
        weights=lambda w: dict(settings.submissions[w.submission].weights),
        shortlist=lambda w: settings.submissions[w.submission].shortlist,
        revision=lambda w: (
            dict(settings.submissions[w.submission].revision) if settings.submissions[w.submission].revises else None
        ),
        support=lambda w: (
            plain["metrics"]["support"] if settings.uses_support(settings.submissions[w.submission]) else None
        ),
        root=DOWNLOADS,
        seed=lambda w: settings.seed if settings.submissions[w.submission].select == "random" else 0,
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
    params:
        stage="laysumm.selection.submission:write_archive",
    script:
        RUN_STAGE
