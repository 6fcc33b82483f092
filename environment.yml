# From the project's root: conda env create -f environment.yml, conda activate puzzle-studio, studio
# pyproject.toml gives the reason for each cap.
name: puzzle-studio
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - anywidget>=0.9.18,<0.12
  - charset-normalizer>=3.4
  - filelock>=3.16
  - ipycanvas>=0.14.3,<0.15
  - ipywidgets>=8.1.5,<8.2
  - jinja2>=3.1
  - joblib>=1.4
  - jupyter_server>=2.14,<3
  - jupyterlab>=4.4,<4.8
  - markupsafe>=3.0
  - matplotlib-base>=3.9
  - numba>=0.61,<0.69
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.3
  - pillow>=10.3
  - platformdirs>=4.0
  - psutil>=6.0
  - pypdf>=5.1
  - rich>=13.9
  - scipy>=1.14
  - tomli>=2.4
  - tomlkit>=0.15
  - typer>=0.16
  - typst-py>=0.15,<0.16
  - voila>=0.5.8,<0.6
  # For the tests
  - hypothesis>=6.120
  - jsonschema>=4.23
  - nbval>=0.11
  - pytest>=8.3
  - pytest-xdist>=3.6
  - websocket-client>=1.7
  - pip
  - pip:
      - playwright>=1.49
      - -e .
