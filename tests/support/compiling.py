"""Building a user's extension against the installed package, as its author would."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import badugi

_SETUP = """
import sys
from setuptools import Extension, setup

name, source, include, *flags = sys.argv[1:]
modules = [Extension(name, [source], [include], extra_compile_args=flags)]
if source.endswith(".pyx"):
    from Cython.Build import cythonize
    modules = cythonize(modules, language_level=3)
setup(ext_modules=modules, script_args=["build_ext", "--inplace"])
"""


def compiled(folder, file_name, source, include=None, optimise=False):
    """The imported module. Under the sanitizers, the header's code is checked too."""
    (folder / file_name).write_text(source)
    name = Path(file_name).stem
    flags = [] if optimise or os.name == "nt" else ["-O0", "-g0"]  # which compiles sooner
    if "libasan" in os.environ.get("LD_PRELOAD", ""):
        flags += ["-fsanitize=address,undefined", "-fsanitize-undefined-trap-on-error"]
    command = [sys.executable, "-c", _SETUP, name, file_name, include or badugi.get_include()]
    done = subprocess.run([*command, *flags], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    [library] = [*folder.glob(f"{name}*.so"), *folder.glob(f"{name}*.pyd")]
    spec = importlib.util.spec_from_file_location(name, library)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
