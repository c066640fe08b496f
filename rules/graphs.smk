EMBEDDING_CACHE = settings.results / "embeddings"


rule fit_projection:
    input:
        lambda w: model_files(settings.knowledge[w.knowledge].graph.embedding.model),
        concepts=lambda w: concept_file(w.knowledge, w.dataset, "train"),
    output:
        projection="<results>/knowledge/{knowledge}/projections/{dataset}.parquet",
    log:
        "<logs>/knowledge/{knowledge}/projections/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: cores_for("gpu")
    resources:
        **resources_for("gpu"),
    params:
        stage="laysumm.knowledge.graphs:fit_projection",
        embedding=lambda w: dict(settings.knowledge[w.knowledge].graph.embedding),
        dimensions=lambda w: settings.knowledge[w.knowledge].graph.dimensions,
        root=DOWNLOADS,
        cache=EMBEDDING_CACHE,
    script:
        RUN_STAGE


rule build_graphs:
    input:
        lambda w: model_files(graph_settings(w).embedding.model),
        unpack(projection_file),
        articles="<results>/corpus/{dataset}/{split}.articles.parquet",
        concepts=lambda w: concept_file(settings.systems[w.system].knowledge.graph, w.dataset, w.split),
    output:
        graphs="<results>/graphs/{dataset}/{system}/{split}.parquet",
    log:
        "<logs>/graphs/{dataset}/{system}/{split}.log",
    conda:
        ENVIRONMENT
    threads: cores_for("gpu")
    resources:
        **resources_for("gpu"),
    params:
        stage="laysumm.knowledge.graphs:build",
        embedding=lambda w: dict(graph_settings(w).embedding),
        threshold=lambda w: graph_settings(w).threshold,
        max_degree=lambda w: graph_settings(w).max_degree,
        graph_of=lambda w: settings.systems[w.system].knowledge.graph_of,
        root=DOWNLOADS,
        cache=EMBEDDING_CACHE,
    script:
        RUN_STAGE
