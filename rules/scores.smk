# This goes before long work by priority. As an input it would retrain every model when a metric changes, and as an
# `ancient` one it would make Snakemake miss other changes.
rule check_metrics:
    input:
        metric_files(settings.needed_metrics),
    output:
        checked="<results>/scores/metrics_checked.parquet",
    log:
        "<logs>/scores/check_metrics.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: cores_for(metric_job(settings.needed_metrics))
    resources:
        **resources_for(metric_job(settings.needed_metrics)),
    params:
        stage="laysumm.metrics.scoring:check_metrics",
        metrics=metric_options(settings.needed_metrics),
        root=DOWNLOADS,
    script:
        RUN_STAGE


rule score:
    input:
        lambda w: metric_files([w.metric]),
        summaries=scored_summaries,
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
        references="<results>/corpus/{dataset}/{split}.references.parquet",
    output:
        scores="<results>/scores/{submission}/{split}/{dataset}/{metric}.parquet",
    log:
        "<logs>/scores/{submission}/{split}/{dataset}/{metric}.log",
    wildcard_constraints:
        metric="(?!support)[a-z]+",
    conda:
        ENVIRONMENT
    threads: cores_for(score_job)
    resources:
        **resources_for(score_job),
    params:
        stage="laysumm.metrics.scoring:score",
        metrics=lambda w: metric_options([w.metric]),
        root=DOWNLOADS,
    script:
        RUN_STAGE


use rule score as score_support with:
    output:
        scores="<results>/scores/{submission}/{split}/{dataset}/{metric}.parquet",
        sentences="<results>/scores/{submission}/{split}/{dataset}/{metric}.sentences.parquet",
    wildcard_constraints:
        metric="support",


rule sum_up:
    input:
        scores=list(score_files()),
    output:
        summary="<results>/scores/summary.parquet",
        comparisons="<results>/scores/comparisons.parquet",
        text="<results>/scores/summary.txt",
    log:
        "<logs>/scores/sum_up.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.metrics.scoring:sum_up",
        owners=list(score_files().values()),
        averaged=settings.own_datasets,
    script:
        RUN_STAGE
