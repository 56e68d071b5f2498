# The cross compiler of the downloads and the wheel. scripts/portable.sh installs it.
channels: [conda-forge]
dependencies:
  - zig =0.15.2
