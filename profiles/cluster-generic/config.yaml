# For any scheduler that takes a job script. Adapt the submit command; this one suits PBS.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime={resources.runtime}:00
cluster-generic-cancel-cmd: qdel
# A job that the scheduler kills cannot report back. To notice that, and retry, name a command
# that takes a job's id and prints running, success or failed:
#   cluster-generic-status-cmd: /path/to/status.sh
jobs: 100
retries: 2
latency-wait: 60
# Small jobs share a submission, four at a time.
cores: 4
group-components: {bins: 4, measures: 100, shards: 8}
