# Everything that `snakemake --profile slurm` asks of your cluster. See docs/cluster.md.
account: null # null is your default account
cpu_partition: cpu # `sinfo -s` lists them; null is the cluster's default
gpu_partition: gpu
gpu_model: null # such as a100; null is any

# Each kind of job. cores, memory_gb and gpus are for one node; with gpus: 0 a job goes to the CPU partition.
cpu: {cores: 2, memory_gb: 8, minutes: 240} # reading, windows, keywords, cheap metrics, the report
gpu: {cores: 4, memory_gb: 24, minutes: 240, gpus: 1} # candidates, ranking, selection, model metrics, local LLMs
pretraining: {cores: 8, memory_gb: 64, minutes: 1440, gpus: 1, nodes: 1}
fine_tuning: {cores: 4, memory_gb: 32, minutes: 480, gpus: 1, nodes: 1}
ranker: {cores: 4, memory_gb: 32, minutes: 480, gpus: 1, nodes: 1}

limits: {memory_gb: 256, minutes: 1440} # a retry doubles memory and time, up to these
warning_seconds: 600 # before its time is up, a training has this long to end its step and save
