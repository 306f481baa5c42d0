# Without micromamba Debian 12's binaryen is used, which cannot sort functions, and the package is about 2% larger.
channels:
  - conda-forge
dependencies:
  - binaryen=121
