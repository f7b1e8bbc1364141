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
