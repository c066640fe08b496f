from snakemake.utils import min_version

min_version("9.27")

# A preset or a user's config replaces the example; it is not merged into it.
if not workflow.overwrite_configfiles:

    configfile: "config.yaml"


include: "rules/common.smk"
include: "rules/downloads.smk"
include: "rules/corpus.smk"
include: "rules/knowledge_files.smk"
include: "rules/knowledge.smk"
include: "rules/umls.smk"
include: "rules/graphs.smk"
include: "rules/training.smk"
include: "rules/candidates.smk"
include: "rules/selection.smk"
include: "rules/scores.smk"


if settings.ranked:

    include: "rules/ranker.smk"


rule all:
    default_target: True
    input:
        rules.check_metrics.output,
        submission_archives(),
        "<results>/scores/summary.txt",
        ["<results>/ranker/quality.parquet"] if settings.ranked else [],


onsuccess:
    say_where_results_are()
