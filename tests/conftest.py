import os
import random
from pathlib import Path

import pytest

from articulens.language.notation import NOTATION
from articulens.translation import use_language
from articulens.voice import download
from cgmr_core.errors import InputError


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings. Without it a test skips, except in CI."""
    folder = Path(os.environ.get("ARTICULENS_TEST_DATA") or Path(__file__).parents[2] / "shared/data")
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("set ARTICULENS_TEST_DATA to the outside data")
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder for each test."""
    monkeypatch.setenv("ARTICULENS_HOME", str(tmp_path / "data é"))
    monkeypatch.setattr(NOTATION, "symbols", True)
    yield tmp_path / "data é"
    use_language("")


@pytest.fixture(autouse=True)
def seeded():
    """Lessons and sessions draw the same words on every run."""
    random.seed(0)


@pytest.fixture(scope="session")
def voice_model():
    """The voice's model, fetched once into build/. Where it cannot be, a test skips."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARTICULENS_HOME", str(Path(__file__).parents[1] / "build/test-voice"))
        try:
            download.install()
        except InputError as error:
            pytest.skip(str(error))
        return download.model_path()


@pytest.fixture
def voice(voice_model, home):
    """The model voice is installed."""
    download.model_path().parent.mkdir(exist_ok=True)
    download.model_path().symlink_to(voice_model)
