# The tools and clients with which ./check tests the package.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - jinja2
  - mypy
  - pandas
  - pip
  - pyarrow
  - pytest
  - ruff
  - snowflake-connector-python>=4.1
