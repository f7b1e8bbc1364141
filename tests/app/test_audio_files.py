import numpy as np
import pytest
import soundfile

from articulens.audio.files import read_audio
from cgmr_core.errors import InputError


def test_every_format_is_read_and_copies_of_one_clip_agree(data):
    clips = {path.name: read_audio(path) for path in (data / "audio-formats").iterdir()}
    assert all(len(clip) > 16_000 and 0.05 < np.abs(clip).max() <= 1 for clip in clips.values())
    for name, clip in clips.items():
        original = clips["M1F1-int16-AFsp.wav" if name.startswith("M1F1") else "lena.flac" if "lena" in name else name]
        assert len(clip) == pytest.approx(len(original), abs=400)
        count = min(len(clip), len(original))
        assert np.corrcoef(clip[:count], original[:count])[0, 1] > 0.95, name


def test_a_stereo_file_with_a_dead_channel_keeps_its_sound(tmp_path):
    tone = np.sin(2 * np.pi * 440 * np.arange(44_100) / 44_100) / 2
    soundfile.write(tmp_path / "a.wav", np.c_[np.zeros(44_100), tone], 44_100)
    expected = np.sin(2 * np.pi * 440 * np.arange(16_000) / 16_000) / 4
    np.testing.assert_allclose(read_audio(tmp_path / "a.wav")[200:-200], expected[200:-200], atol=1e-3)


@pytest.mark.parametrize(
    "content", [b"", b"not sound", b"RIFF\0\0\0\0WAVEfmt ", b"ffconcat version 1.0\nfile good.wav\n"]
)
def test_what_is_not_sound_is_refused_by_name(tmp_path, monkeypatch, content):
    monkeypatch.chdir(tmp_path)
    soundfile.write("good.wav", np.ones(1000) / 2, 16_000)
    (tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(InputError, match=r"bad\.wav"):
        read_audio(tmp_path / "bad.wav")


def test_a_cut_off_file_gives_its_start_or_a_plain_error(data, tmp_path):
    for path in (data / "audio-formats").iterdir():
        cut = tmp_path / path.name
        cut.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
        try:
            assert 0 < len(read_audio(cut)) < len(read_audio(path))
        except InputError as error:
            assert path.name in str(error)


def test_limits_and_broken_samples(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.r_[np.zeros(200_000), np.nan], 16_000, "FLOAT")
    with pytest.raises(InputError, match="limit"):
        read_audio(tmp_path / "a.wav", max_seconds=6)
    with pytest.raises(InputError, match="not numbers"):
        read_audio(tmp_path / "a.wav")


def test_a_tag_in_an_old_encoding_does_not_keep_a_file_from_opening(tmp_path):
    with soundfile.SoundFile(tmp_path / "a.wav", "w", 16_000, 1) as file:
        file.title = "cafe"
        file.write(np.ones(1000) / 2)
    (tmp_path / "a.wav").write_bytes((tmp_path / "a.wav").read_bytes().replace(b"cafe", "café".encode("cp1252")))
    np.testing.assert_allclose(read_audio(tmp_path / "a.wav"), np.full(1000, 0.5), atol=1e-3)
