name: tablegames
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - cloudpickle>=3.0
  - ipycanvas>=0.14.3
  - ipython>=8.18
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - nbclient>=0.10
  - nbformat>=5.9
  - numpy>=1.26
  - platformdirs>=3.2
  - psutil>=6.0
  - segno>=1.6
  - tqdm>=4.66
  - traitlets>=5.10
  - voila>=0.5.8
  - hypothesis>=6.100
  - nbval>=0.11
  - pytest>=8.2
  - pip
  - pip:
      # conda-forge's "playwright" is the Node package, not the Python one.
      - playwright>=1.45
      - .
