onstart:
    for name, source in settings.knowledge.items():
        if source.umls and not source.umls.folder:
            sys.exit(
                f"knowledge.{name}.umls.folder: UMLS is licensed, so set this to the META folder of your own copy"
            )


rule index_umls:
    input:
        rrf_files,
    output:
        matcher=directory("<results>/knowledge/{knowledge}/quickumls"),
        names="<results>/knowledge/{knowledge}/names.parquet",
        descriptions="<results>/knowledge/{knowledge}/descriptions.parquet",
        relations="<results>/knowledge/{knowledge}/relations.parquet",
    log:
        "<logs>/knowledge/{knowledge}/index.log",
    wildcard_constraints:
        knowledge=knowledge_from("umls"),
    priority: 1
    conda:
        "../envs/umls.yaml"
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.knowledge.umls:build_index",
        rrf=lambda w, input: settings.knowledge[w.knowledge].umls.folder,
    script:
        RUN_STAGE


rule find_umls_concepts:
    input:
        **rules.index_umls.output,
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
    output:
        concepts="<results>/knowledge/{knowledge}/concepts/{dataset}/{split}.parquet",
    log:
        "<logs>/knowledge/{knowledge}/concepts/{dataset}/{split}.log",
    wildcard_constraints:
        knowledge=knowledge_from("umls"),
    conda:
        "../envs/umls.yaml"
    resources:
        **resources_for("cpu"),
    params:
        stage="laysumm.knowledge.umls:find_concepts",
        sections=lambda w: settings.knowledge[w.knowledge].umls.sections,
        similarity=lambda w: settings.knowledge[w.knowledge].umls.similarity,
    script:
        RUN_STAGE
