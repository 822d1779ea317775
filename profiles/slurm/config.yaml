# Add your site's account and partition, if it needs them:
#   default-resources: {slurm_account: ..., slurm_partition: ...}
executor: slurm
# A group's command is long, and a script keeps its quotes intact.
slurm-pass-command-as-script: true
jobs: 100
retries: 2
latency-wait: 60
# Small jobs share a submission, four at a time.
cores: 4
group-components: {bins: 4, measures: 100, shards: 8}
