import os
import subprocess
import sys
import textwrap

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

HEADER = """\
from sympy import *
from benign_sym import Erratum, Statement
from benign_sym.notation import *
"""


@pytest.fixture
def write(tmp_path):
    """Writes a statement file, whose own text starts on line 4."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(HEADER + textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def run_script():
    def run_script(code):
        return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    return run_script
