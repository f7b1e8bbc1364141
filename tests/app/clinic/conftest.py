import random
import uuid
from types import SimpleNamespace

import pytest

from articulens.clinic.records import Records
from tests.app.clinic.hands import Hands


@pytest.fixture
def records(home):
    return Records()


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """Move to the computer with this name, and give its records."""

    def move(name):
        monkeypatch.setenv("ARTICULENS_HOME", str(tmp_path / name))
        return Records()

    return move


@pytest.fixture
def hands(window, qtbot, wait):
    return Hands(window, qtbot, wait)


@pytest.fixture(autouse=True)
def same_ids(request, monkeypatch):
    """A session's shuffles follow from its id, so each test gets the same ids on every run."""
    dice = random.Random(request.node.name)
    ids = SimpleNamespace(uuid4=lambda: uuid.UUID(int=dice.getrandbits(128), version=4))
    monkeypatch.setattr("articulens.clinic.model.uuid", ids)
