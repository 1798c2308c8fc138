"""scikit-build-core, except that a missing library is named in the first line of the error."""

import os
import shutil
import subprocess
import sys
import tempfile
from typing import Any

from scikit_build_core import build
from scikit_build_core.build import *  # noqa: F403


def build_wheel(directory: str, settings: Any = None, metadata: str | None = None) -> str:
    """The hook of PEP 517. A build with settings of its own may know where the libraries are."""
    told = settings or any(
        name == "CMAKE_ARGS" or name.startswith("SKBUILD") for name in os.environ
    )
    if not told and (cmake := shutil.which("cmake")):
        with tempfile.TemporaryDirectory() as folder:
            trial = subprocess.run([cmake, "-B", folder], capture_output=True, text=True)
        _, opening, advice = trial.stderr.partition("Building grundy needs")
        if opening:
            sys.exit(opening + advice.partition("Call Stack")[0].rstrip())
    return build.build_wheel(directory, settings, metadata)
