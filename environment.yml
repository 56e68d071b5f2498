# The tools that build and check the Python package. The C++ libraries, Pango among them, and the maps' fonts
# come from the system: see docs/install.md.
name: hogback
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - numpy
  - pip
  - wheel
  - nanobind>=2.5,<3
  - scikit-build-core>=0.10
  - dask-core
  - distributed
  - xarray
  - zarr
  - jsonschema
  - mypy
  - pytest
  - ruff
