rule record_run:
    input:
        finished(),
    output:
        record="<results>/run.json",
    log:
        "<logs>/record_run.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.runs:record",
        settings=settings.model_dump(mode="json", exclude_unset=True),
    script:
        RUN_STAGE


rule report:
    input:
        record=rules.record_run.output.record,
    output:
        page=report("<results>/report.html", category="Report"),
    log:
        "<logs>/report.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.report.page:write_report",
    script:
        RUN_STAGE
