# Snakemake applies this profile by itself, beneath any other that you name.
logger: [lexshift]
rerun-incomplete: true
scheduler: greedy
# The Snakefile takes a lock of its own, which a killed run does not leave behind.
nolock: true
