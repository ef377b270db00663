# Everything that marevo needs to build, run and be tested, for a machine without root:
#
#     micromamba create -f environment.yml && micromamba activate marevo
name: marevo
channels:
  - conda-forge
dependencies:
  # The program
  - c-compiler
  - cmake >=3.20
  - make
  - pkg-config
  - openmpi 5.*
  - hdf5 2.* nompi*
  - gsl
  - zlib
  # The analysis
  - python >=3.11
  - h5py
  - matplotlib-base
  - numpy
  - pandas
  - scipy
  - xarray
  - h5netcdf
  - ipykernel
  - nbconvert
  - pip
  - setuptools
  - wheel
  # The tests
  - cmocka
  - deap
  - mpi4py
  - optuna
  - git
  - pytest
  - pytest-xdist
  - selenium
