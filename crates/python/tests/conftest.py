import os
import subprocess

import pytest


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command line in a scratch folder, and returns its output."""
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        command = [os.environ.get("QUADRICA_CLI", "quadrica"), *arguments.split()]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    return run
