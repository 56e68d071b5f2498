# The compiler of the static site. scripts/portable.sh installs it.
channels: [conda-forge]
dependencies:
  - emscripten =4.0.9
