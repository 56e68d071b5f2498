import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import hogback


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def command_path():
    return os.environ.get("HOGBACK", Path(__file__).resolve().parents[2] / "build/release/bin/hogback")


@pytest.fixture(scope="session")
def command(command_path):
    def run(*words):
        return subprocess.run([command_path, *words], check=True, capture_output=True, text=True).stdout

    return run


@pytest.fixture
def heights():
    """Whole metres from 0 to 120, which every type of number holds exactly."""
    y, x = np.mgrid[:37, :52]
    return np.round(55 + 30 * np.sin(x / 5) * np.cos(y / 4) + 0.6 * x - 0.5 * y)


@pytest.fixture
def land(heights):
    return hogback.Terrain(heights, cell=10)
