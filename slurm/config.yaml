# Snakemake's profile. Your cluster's account, partitions and job sizes are in cluster.yaml.
executor: slurm
jobs: 100
retries: 3
keep-going: true
rerun-incomplete: true
latency-wait: 60
slurm-requeue: true # after a preemption or a node's failure
