from pathlib import Path

import pytest

import flambeau


@pytest.fixture
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture
def flame(examples):
    flame = flambeau.load(examples / "ember.flame")[0]
    flame.resize(64, 40)
    flame.quality = 20
    return flame


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
