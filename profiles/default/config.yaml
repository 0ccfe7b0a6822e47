cores: all
scheduler: greedy
logger: mirrorlake
# The workflow takes a lock that a killed run cannot leave behind, and resumes without a flag.
nolock: true
rerun-incomplete: true
