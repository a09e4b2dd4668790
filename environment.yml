name: least-squares
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  # These shape the stored outputs, so pyproject.toml pins the same versions.
  - matplotlib-base=3.11.2
  - numpy=2.4.6
  - pandas=3.0.6
  - plotly=7.1.0
  - scikit-learn=1.9.1
  - scipy=1.17.1
  - statsmodels=0.15.0
  - sympy=1.14.0
  # These do not.
  - jupyterlab>=4.4
  - pip
  - pip:
      - --editable .[site,test]
