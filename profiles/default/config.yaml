# Snakemake applies this profile by itself, beneath any other that you name.
logger: [lexshift]
rerun-incomplete: true
scheduler: greedy
