rule download_model:
    output:
        folder=directory("<results>/downloads/models/{name}"),
    log:
        "<logs>/download_model/{name}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage="laysumm.downloads:download_model",
        name="{name}",
    script:
        RUN_STAGE


rule download_split:
    output:
        file="<results>/downloads/data/{name}/{split}.parquet",
    log:
        "<logs>/download_split/{name}/{split}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage="laysumm.downloads:download_split",
        name="{name}",
        split="{split}",
    script:
        RUN_STAGE
