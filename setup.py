"""Compiles the library and the program into the Python package, by CMake, with HDF5 and GSL.

MPI is not needed. Where it is found, `comm=` works too.
"""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        editable = getattr(self, "editable_mode", False)
        package = Path(self.get_package_dir("marevo") if editable else f"{self.build_lib}/marevo")
        with tempfile.TemporaryDirectory() as folder:
            for step in (
                ["-S", ".", "-B", folder, "-DMAREVO_WITHOUT_MPI=ON"],
                ["--build", folder, "--parallel", str(os.cpu_count())],
            ):
                subprocess.run(["cmake", *step], check=True)
            for library in Path(folder).glob("libmarevo*.so.0"):
                shutil.copy(library, package)
            shutil.copy(Path(folder, "marevo"), package / "marevo-program")


setup(
    cmdclass={"build_py": BuildWithLibrary},
    options={
        "build": {"build_base": "build-python"},  # build/ is CMake's
        "bdist_wheel": {"plat_name": sysconfig.get_platform()},
    },
)
