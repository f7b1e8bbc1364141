import json

import numpy as np
import pytest

from articulens.practice.history import KeptTake
from articulens.storage import FORMAT_VERSION
from articulens.take_folder import TakeFolder

SOUND = {"format_version": 1, "text": "key", "saved": 5.0, "verdicts": [["K", "wrong"]]}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(SOUND).encode(),
        json.dumps(SOUND | {"path": "../../other.flac"}).encode() + b"\r\n",
        json.dumps(SOUND).encode("utf-8-sig"),
        json.dumps(SOUND).encode("utf-16"),
    ],
)
def test_a_record_is_read_however_it_was_saved_and_belongs_to_the_sound_beside_it(tmp_path, content):
    (tmp_path / "a.json").write_bytes(content)
    assert TakeFolder(tmp_path, KeptTake).records() == [KeptTake(tmp_path / "a.flac", "key", 5.0, (("K", "wrong"),))]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (json.dumps(SOUND | {"format_version": FORMAT_VERSION + 1}), "newer"),
        (json.dumps(SOUND | {"saved": "today"}), "damaged"),
        (json.dumps(SOUND)[:-1], "damaged"),
        ("", "damaged"),
    ],
)
def test_a_record_that_cannot_be_read_is_named_and_the_others_are_kept(tmp_path, content, words):
    folder, skipped = TakeFolder(tmp_path, KeptTake), []
    folder.save(folder.path_of("good"), np.zeros(160), good := KeptTake(folder.path_of("good"), "tea", 1.0))
    (tmp_path / "bad.json").write_text(content)
    assert folder.records(skipped.append) == [good]
    assert "bad.json" in skipped[0] and words in skipped[0]
