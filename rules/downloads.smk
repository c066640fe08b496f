rule download_model:
    output:
        target=directory("<results>/downloads/models/{name}"),
    log:
        "<logs>/downloads/{name}.log",
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage="laysumm.downloads:download",
        source="{name}",
    script:
        RUN_STAGE


rule download_file:
    output:
        target="<results>/downloads/files/{key}/{name}",
    log:
        "<logs>/downloads/{key}/{name}.log",
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage="laysumm.downloads:download",
        source=lambda w: DOWNLOAD_SOURCES[str(DOWNLOADS / "files" / w.key / w.name)],
    script:
        RUN_STAGE


use rule download_file as download_listing with:
    output:
        target=directory("<results>/downloads/listings/{key}/{name}"),
    localrule: True
    params:
        stage="laysumm.downloads:download_listing",
        source=lambda w: DOWNLOAD_SOURCES[str(DOWNLOADS / "listings" / w.key / w.name)],


rule download_split:
    output:
        file="<results>/downloads/data/{name}/{split}.parquet",
    log:
        "<logs>/downloads/{name}/{split}.log",
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage="laysumm.downloads:download_split",
        name="{name}",
        split="{split}",
    script:
        RUN_STAGE
