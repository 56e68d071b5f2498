channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - fastscapelib-f2py
  - pytest
  - richdem
  - setuptools<81
