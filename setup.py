"""Compiles libmarevo into the Python package. It needs CMake, HDF5 and GSL, but no MPI."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

LIBRARY = "libmarevo.so.0"


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        editable = getattr(self, "editable_mode", False)
        package = Path(self.get_package_dir("marevo") if editable else f"{self.build_lib}/marevo")
        with tempfile.TemporaryDirectory() as folder:
            for step in (
                ["-S", ".", "-B", folder, "-DMAREVO_LIBRARY_ONLY=ON"],
                ["--build", folder, "--parallel", str(os.cpu_count())],
            ):
                subprocess.run(["cmake", *step], check=True)
            shutil.copy(Path(folder, LIBRARY), package)


setup(
    cmdclass={"build_py": BuildWithLibrary},
    options={
        "build": {"build_base": "build-python"},  # build/ is CMake's
        "bdist_wheel": {"plat_name": sysconfig.get_platform()},
    },
)
