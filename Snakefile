from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

# A preset or a user's config replaces the example; it is not merged into it.
if not workflow.overwrite_configfiles:

    configfile: "config.yaml" if Path("config.yaml").exists() else Path(workflow.basedir, "config.yaml")


include: "rules/common.smk"
include: "rules/inputs.smk"
include: "rules/resources.smk"
include: "rules/downloads.smk"
include: "rules/corpus.smk"
include: "rules/knowledge.smk"
include: "rules/umls.smk"
include: "rules/graphs.smk"
include: "rules/training.smk"
include: "rules/candidates.smk"
include: "rules/selection.smk"
include: "rules/scores.smk"
include: "rules/report.smk"


for section, file in [(settings.pretraining, "rules/pretraining.smk"), (settings.ranked, "rules/ranker.smk")]:
    if section:

        include: file


rule all:
    default_target: True
    input:
        rules.check_metrics.output,
        finished(),
        rules.report.output,


onsuccess:
    say_where_results_are()
