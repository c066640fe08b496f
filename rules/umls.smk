from laysumm.config.knowledge import RRF_FILES


rule index_umls:
    input:
        lambda w: [settings.knowledge[w.knowledge].umls.folder / name for name in RRF_FILES],
    output:
        matcher=directory(KNOWLEDGE + "/quickumls"),
        names=KNOWLEDGE + "/names.parquet",
        descriptions=KNOWLEDGE + "/descriptions.parquet",
        relations=KNOWLEDGE + "/relations.parquet",
    log:
        "<logs>/knowledge/{knowledge}/index.log",
    wildcard_constraints:
        knowledge=knowledge_from("umls"),
    priority: 1
    conda:
        "../envs/umls.yaml"
    params:
        stage="laysumm.knowledge.umls:build_index",
        rrf=lambda w, input: Path(input[0]).parent,
    script:
        RUN_STAGE


rule find_umls_concepts:
    input:
        **rules.index_umls.output,
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
    output:
        concepts=KNOWLEDGE + "/concepts/{dataset}/{split}.parquet",
    log:
        "<logs>/knowledge/{knowledge}/concepts/{dataset}/{split}.log",
    wildcard_constraints:
        knowledge=knowledge_from("umls"),
    conda:
        "../envs/umls.yaml"
    params:
        stage="laysumm.knowledge.umls:find_concepts",
        sections=lambda w: settings.knowledge[w.knowledge].umls.sections,
        similarity=lambda w: settings.knowledge[w.knowledge].umls.similarity,
    script:
        RUN_STAGE
