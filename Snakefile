from snakemake.utils import min_version

min_version("9.27")

# A preset or a user's config replaces the example; it is not merged into it.
if not workflow.overwrite_configfiles:

    configfile: "config.yaml"


include: "rules/common.smk"
include: "rules/downloads.smk"
include: "rules/corpus.smk"
include: "rules/training.smk"
