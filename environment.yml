name: corefviz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - cloudpickle>=3.0
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - lazy-loader>=0.4
  - loky>=3.4
  - matplotlib-base>=3.11
  - msgspec>=0.18.6
  - numpy>=2.0
  - pandas>=2.2
  - platformdirs>=4.0
  - plotly>=6.0
  - pooch>=1.8
  - psutil>=5.9
  - python-bidi>=0.6
  - rapidfuzz>=3.9
  - requests>=2.32
  - scikit-learn>=1.5
  - scipy>=1.13
  - threadpoolctl>=3.1
  - tqdm>=4.66
  - voila>=0.5.11,<0.6
  # For the tests.
  - distributed>=2024.8
  - hypothesis>=6.100
  - nbclient>=0.10
  - pytest>=8
  - pip
  - pip:
      - wasmtime>=45
      - udapi>=0.5
      - udtools>=0.2
      - --editable .
