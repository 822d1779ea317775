# For any scheduler that takes a job script. Adapt the submit command; this one suits PBS.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime={resources.runtime}:00
jobs: 100
retries: 2
latency-wait: 60
# Small jobs share a submission, four at a time.
cores: 4
group-components: {bins: 4, measures: 100, shards: 8}
