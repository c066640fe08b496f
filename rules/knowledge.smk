rule keywords:
    input:
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
    output:
        keywords="<results>/keywords/{dataset}/{split}.parquet",
    log:
        "<logs>/keywords/{dataset}/{split}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.knowledge.keywords:extract",
        options=plain["keywords"],
    script:
        RUN_STAGE


rule index_glossary:
    input:
        glossaries=knowledge_setting("glossary"),
    output:
        names="<results>/knowledge/{knowledge}/names.parquet",
        descriptions="<results>/knowledge/{knowledge}/descriptions.parquet",
    log:
        "<logs>/knowledge/{knowledge}/index.log",
    wildcard_constraints:
        knowledge=knowledge_from("glossary"),
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.knowledge.glossary:build_index",
    script:
        RUN_STAGE


rule index_dumps:
    input:
        unpack(lambda w: {name: downloaded(source) for name, source in settings.knowledge[w.knowledge].dumps}),
    output:
        names="<results>/knowledge/{knowledge}/names.parquet",
        descriptions="<results>/knowledge/{knowledge}/descriptions.parquet",
    log:
        "<logs>/knowledge/{knowledge}/index.log",
    wildcard_constraints:
        knowledge=knowledge_from("dumps"),
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.knowledge.dumps:build_index",
    script:
        RUN_STAGE


rule search_index:
    input:
        keywords=rules.keywords.output.keywords,
        names="<results>/knowledge/{knowledge}/names.parquet",
        descriptions="<results>/knowledge/{knowledge}/descriptions.parquet",
    output:
        hits="<results>/knowledge/{knowledge}/hits/{dataset}/{split}.parquet",
    log:
        "<logs>/knowledge/{knowledge}/hits/{dataset}/{split}.log",
    wildcard_constraints:
        knowledge=knowledge_from("glossary", "dumps"),
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.knowledge.lookup:search_index",
    script:
        RUN_STAGE


rule ask_api:
    input:
        keywords=rules.keywords.output.keywords,
    output:
        hits="<results>/knowledge/{knowledge}/hits/{dataset}/{split}.parquet",
    log:
        "<logs>/knowledge/{knowledge}/hits/{dataset}/{split}.log",
    wildcard_constraints:
        knowledge=knowledge_from("api"),
    localrule: True
    conda:
        ENVIRONMENT
    threads: workflow.resource_settings.local_cores or all_cores()  # so that only one job at a time asks
    params:
        stage="laysumm.knowledge.lookup:ask_api",
        settings=lambda w, input: plain["knowledge"][w.knowledge]["api"],
        tracked=lambda w: settings.knowledge[w.knowledge].api.model_dump(include={"url", "hits"}),
        cache=settings.results / "lookup_answers",
    script:
        RUN_STAGE


rule link:
    input:
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
        keywords=rules.keywords.output.keywords,
        hits="<results>/knowledge/{knowledge}/hits/{dataset}/{split}.parquet",
    output:
        links="<results>/knowledge/{knowledge}/links/{dataset}/{split}.parquet",
    log:
        "<logs>/knowledge/{knowledge}/links/{dataset}/{split}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.knowledge.linking:link",
        method=knowledge_setting("linking"),
    script:
        RUN_STAGE


rule filter_concepts:
    input:
        lambda w: llm_files(settings.judge(w.knowledge)),
        links=rules.link.output.links,
    output:
        verdicts="<results>/knowledge/{knowledge}/verdicts/{dataset}/{split}.parquet",
        concepts="<results>/knowledge/{knowledge}/concepts/{dataset}/{split}.parquet",
    log:
        "<logs>/knowledge/{knowledge}/concepts/{dataset}/{split}.log",
    wildcard_constraints:
        knowledge=knowledge_from("api", "glossary", "dumps"),
    conda:
        ENVIRONMENT
    threads: cores_for(filter_job, alone=True)
    resources:
        **resources_for(filter_job),
    params:
        stage="laysumm.knowledge.filter:keep_biomedical",
        llm=lambda w, input: dict(settings.judge(w.knowledge)),
        tracked=lambda w: llm_identity(settings.judge(w.knowledge)),
        prompt=lambda w: settings.knowledge[w.knowledge].filter.prompt,
        root=DOWNLOADS,
        cache=REPLY_CACHE,
    script:
        RUN_STAGE
