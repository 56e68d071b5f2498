# What ./run builds with on a system that has no apt: the compiler, the tools and the libraries.
name: hogback-build
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - pkg-config
  - nodejs
  - cairo
  - cli11
  - cpp-httplib
  - embree
  - fmt
  - libgdal-core
  - libgdal-netcdf
  - libhwy
  - meshoptimizer
  - nlohmann_json
  - openexr
  - pango
  - tbb-devel
  - tomlplusplus
  - zlib
  # Pango's files for pkg-config name these.
  - expat
  - glib
  - xorg-xorgproto
  # For the lettering of maps.
  - fonts-conda-forge
  - font-ttf-noto-cjk
