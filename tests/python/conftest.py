"""The tests run from the project's root, with the engine and check-proof on PATH."""

import subprocess
import sys
import textwrap

import pytest


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture
def command():
    return run


@pytest.fixture
def script():
    """Runs Python in a process of its own, which must end cleanly."""
    return lambda text: run(sys.executable, "-X", "dev", "-c", textwrap.dedent(text))
