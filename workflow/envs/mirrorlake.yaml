# Only for `--software-deployment-method conda`, in a checkout or an unpacked archive. `./run` needs no conda.
channels: [conda-forge, nodefaults]
dependencies:
  - python>=3.11
  - pip
  - pip: ["-r ../../requirements.lock"]
