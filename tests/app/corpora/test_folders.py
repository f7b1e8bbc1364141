"""Whole corpora, from files on disk to the positions and labels that a pack is built from."""

import functools

import numpy as np
import pytest
import soundfile

from articulens.corpora.cleaning import drift
from articulens.corpora.folder import read_folder
from articulens.corpora.mapping import SensorMapping, parse_mapping
from cgmr_core.channels import COIL_ARTICULATORS, COILS
from cgmr_core.errors import InputError
from cgmr_core.phones import Segment
from tests.app.corpora import samples
from tests.app.corpora.samples import movement, save_corpus

NUMBERED = SensorMapping({name: str(number) for number, name in enumerate(COIL_ARTICULATORS, 1)})
INSIDE = slice(10, 190)


def truth(number):
    return movement(np.arange(201) / 100, number).reshape(201, -1)


def read(folder, mapping=None):
    notes = []
    source = read_folder(folder, mapping=mapping, skipped=notes.append)
    return source, {recording.id: recording for recording in source.recordings}, notes


@pytest.mark.parametrize(
    ("save", "suffix", "rate", "mapping"),
    [
        (samples.save_csv, ".CSV", 250, None),
        (lambda path, times, positions: samples.save_csv(path, 1000 * times, positions / 10), ".csv", 200, None),
        (samples.save_mview, ".mat", 100, None),
        (samples.save_carstens, ".pos", 1250, NUMBERED),
        (samples.save_ndi, ".tsv", 400, NUMBERED),
        (samples.save_mocha, ".ema", 500, None),
        (samples.save_mngu0, ".ema", 200, None),
        (samples.save_microbeam, ".txy", 145.6, None),
        (samples.save_pb2007, ".seq", 100, None),
        (functools.partial(samples.save_pb2007, lips=(5, 4)), ".seq", 100, None),
    ],
)
def test_every_format_gives_the_same_millimetres(tmp_path, save, suffix, rate, mapping):
    source, recordings, notes = read(save_corpus(tmp_path, save, suffix, rate=rate, count=2), mapping)
    assert (source.channels, source.articulation, notes) == (COILS, "measured", [])
    for number in range(2):
        recording = recordings[f"take{number}"]
        assert len(recording.positions) == len(recording.audio) // 160 + 1
        np.testing.assert_allclose(recording.positions[INSIDE], truth(number)[INSIDE], atol=0.08)


def test_a_steeply_tilted_head_is_levelled(tmp_path):
    def look_down(_, positions):
        positions[:] = positions @ np.array([[1, -1], [1, 1]]) / np.sqrt(2)

    _, recordings, _ = read(save_corpus(tmp_path, samples.save_carstens, ".pos", count=1, change=look_down), NUMBERED)
    np.testing.assert_allclose(recordings["take0"].positions[INSIDE], truth(0)[INSIDE], atol=5)


def test_given_axes_and_unit_win_but_an_odd_mouth_is_pointed_out(tmp_path):
    _, recordings, notes = read(save_corpus(tmp_path, count=1), parse_mapping("", "-x", "Y", "0.1mm", None))
    np.testing.assert_allclose(recordings["take0"].positions[INSIDE], truth(0)[INSIDE] * ([-0.1, 0.1] * 6), atol=0.01)
    assert "do not lie as they would in a mouth" in notes[0]


def test_channels_centred_on_their_means_are_left_as_they_are(tmp_path):
    def centre(_, positions):
        positions -= samples.PLACES

    _, recordings, _ = read(save_corpus(tmp_path, count=1, change=centre))
    np.testing.assert_allclose(
        recordings["take0"].positions[INSIDE], (truth(0) - samples.PLACES.ravel())[INSIDE], 0, 0.05
    )


@pytest.mark.parametrize(
    ("sensors", "cause"),
    [
        ("", r"Ch1, Ch2, Ch3, Ch4, Ch5, Ch6\) are not named.*--sensors"),
        ("tip=8", "no sensor “8” has positions"),
        ("nose=1", "not an articulator"),
        ("tip=1,jaw=Ch1", "two articulators"),
        ("tip", "one sensor for each"),
    ],
)
def test_a_missing_or_wrong_mapping_says_what_to_do(tmp_path, sensors, cause):
    with pytest.raises(InputError, match=cause):
        read(save_corpus(tmp_path, samples.save_carstens, ".pos", count=1), parse_mapping(sensors, *[None] * 4))


def test_tremor_above_20_hertz_is_removed_without_delay(tmp_path):
    def shake(_, positions):
        positions += np.sin(2 * np.pi * 45 * np.arange(len(positions)) / 500)[:, None, None]

    _, recordings, _ = read(save_corpus(tmp_path, rate=500, count=1, change=shake))
    np.testing.assert_allclose(recordings["take0"].positions[INSIDE], truth(0)[INSIDE], atol=0.05)


def test_dropouts_and_spikes(tmp_path):
    def spoil(number, positions):
        positions[:, 3] = np.nan  # the jaw's sensor never worked
        if number == 0:
            positions[:35, 0] = np.nan  # long, but before the speech
            positions[90:92, 1], positions[120, 2], positions[140:142, 4], positions[70, 5, 1] = 0, 9999, np.nan, -40
        if number == 1:
            positions[60:130, 0] = np.nan

    source, recordings, notes = read(save_corpus(tmp_path, change=spoil))
    assert source.channels == tuple(name for name in COILS if "jaw" not in name)
    assert list(recordings) == ["take0", "take2", "take3"]
    assert [note.split(": ")[0] for note in notes] == [str(tmp_path / "take1.csv")]
    expected = np.delete(truth(0), [6, 7], axis=1)
    np.testing.assert_allclose(recordings["take0"].positions[45:190], expected[45:190], atol=0.5)


def test_a_sensor_that_fell_off_halfway_is_left_out(tmp_path):
    def spoil(number, positions):
        positions[:, 2] *= np.nan if number > 1 else 1

    source, recordings, notes = read(save_corpus(tmp_path, change=spoil))
    assert ("dorsum_x" in source.channels, len(recordings)) == (False, 4)
    assert "dorsum is missing in 2 of 4" in notes[0]


def test_drift_is_removed_but_what_was_said_is_not():
    random = np.random.default_rng(0)
    head, slipped = random.normal(0, 4, (30, 1, 2)), np.zeros((30, 6, 2))
    slipped[7, 2, 0] = 10
    shifts = head + slipped - (head + slipped).mean(axis=0)
    sentences = [movement(np.arange(400) / 100, seed) + shift for seed, shift in enumerate(shifts)]
    assert np.abs(drift(sentences) - shifts).max() < 0.15 * np.abs(shifts).max()
    held_vowels = [samples.PLACES + random.normal(0, 4, (6, 2)) + random.normal(0, 0.3, (40, 6, 2)) for _ in range(30)]
    assert np.abs(drift(held_vowels)).mean() < 0.15 * 4


def test_broken_files_are_named_and_the_rest_are_used(tmp_path):
    save_corpus(tmp_path, count=8)
    (tmp_path / "take0.csv").write_bytes(b"")
    (tmp_path / "take1.wav").write_bytes(b"RIFF")
    (tmp_path / "take2.csv").unlink()
    (tmp_path / "take3.wav").unlink()
    samples.save_sound(tmp_path / "take4.wav", seconds=9)
    (tmp_path / "take5.lab").write_text("0 3.5 AA")
    _, recordings, notes = read(tmp_path)
    assert list(recordings) == ["take6", "take7"]
    named = sorted(note.split(": ")[0].removeprefix(str(tmp_path))[1:] for note in notes)
    assert named == ["take0.csv", "take1.wav", "take2.wav", "take3.csv", "take4.csv", "take5.lab"]


def test_pb2007_layout_keeps_its_own_phones(tmp_path):
    save_corpus(tmp_path / "_seq", samples.save_pb2007, ".seq", count=1)
    for name in ("_wav16", "_lab"):
        (tmp_path / name).mkdir()
    (tmp_path / "_seq/take0.wav").rename(tmp_path / "_wav16/take0.wav")
    (tmp_path / "_lab/take0.lab").write_text(
        "0 4000000 __\n4000000 9000000 s^\n9000000 16000000 a~\n16000000 20000000 _"
    )
    source, recordings, _ = read(tmp_path)
    assert [phone.label for phone in recordings["take0"].phones] == ["SIL", "s^", "a~", "SIL"]
    assert (recordings["take0"].phones[1].end, source.language) == (pytest.approx(0.9), "und")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("take0.lab", "0.0 0.5 sil\r\n0.5 1.0 sh\r\n1.0 1.5 iy1\r\n1.5 2 sp\r\n"),
        ("take0.lab", "separator ;\nnfields 1\n#\n 0.5 26 pau\n 1.0 26 SH\n 1.5 26 IY\n"),
        ("take0.TextGrid", samples.textgrid({"Ann - phones": [(0, 0.5, ""), (0.5, 1, "Sh"), (1, 1.5, "IY0")]}, 2)),
    ],
)
@pytest.mark.parametrize("measured", [True, False])
def test_arpabet_labels_become_the_projects_phones(tmp_path, name, text, measured):
    save_corpus(tmp_path, count=1)
    (tmp_path / name).write_text(text, encoding="utf-16")
    if not measured:
        (tmp_path / "take0.csv").unlink()
    source, recordings, _ = read(tmp_path)
    assert recordings["take0"].phones[1:] == (Segment("SH", 0.5, 1), Segment("IY", 1, 1.5), Segment("SIL", 1.5, 2.01))
    assert (source.language, source.articulation == "measured") == ("en", measured)


@pytest.mark.parametrize(("text", "language"), [("She sells shells.", "en"), ("Le bœuf mange du foin.", "und")])
def test_only_english_transcripts_go_to_the_aligner(tmp_path, text, language):
    (save_corpus(tmp_path, count=1) / "take0.lab").write_text(text, encoding="utf-8")
    source, recordings, _ = read(tmp_path)
    assert (source.language, recordings["take0"].text, recordings["take0"].phones) == (language, text, ())


def test_a_file_of_several_sentences_is_cut_between_them(tmp_path):
    save_corpus(tmp_path, samples.save_mview, ".mat", count=1)
    rows = ["0,0.4,sil,,", "0.4,0.5,g,go,Go, now.", "0.5,0.6,ow,go,Go, now.", "0.6,0.7,sil,,"]
    rows += ["0.7,0.9,aw,now,Go, now.", "0.9,1.1,sil,,", "1.1,1.6,ay,i,I was cut short."]
    (tmp_path / "take0.trans").write_text("\n".join(rows))
    _, recordings, _ = read(tmp_path)
    first, second = recordings["take0-1"], recordings["take0-2"]
    assert (first.text, first.words[0], second.text) == ("Go, now.", Segment("go", 0.4, 0.6), "i")
    assert second.phones[1] == Segment("AY", pytest.approx(0.1), pytest.approx(0.6))
    np.testing.assert_allclose(second.positions[:80], truth(0)[100:180], atol=0.05)
    assert [len(part.positions) - len(part.audio) // 160 for part in (first, second)] == [1, 1]


def test_words_that_look_like_pause_marks_are_kept(tmp_path):
    words = [(0, 0.4, "sp"), (0.4, 0.8, "SILVER"), (0.8, 1.2, "PAUSE"), (1.2, 1.6, "<unk>")]
    phones = [(0, 0.4, "silence"), (0.4, 1.2, "AA"), (1.2, 1.6, "breath")]
    (save_corpus(tmp_path, count=1) / "take0.TextGrid").write_text(
        samples.textgrid({"words": words, "phones": phones}, 2)
    )
    recording = read(tmp_path)[1]["take0"]
    assert (recording.text, [phone.label for phone in recording.phones]) == ("Silver pause", ["SIL", "AA", "SIL"])


@pytest.mark.parametrize(
    ("other", "label", "name"),
    [
        ("a - phones", "", "b - phones"),
        ("a - phones", "sil", "b - phones"),
        ("phonation", "creak", "b - phones"),
        ("phonological process", "none", "Phoneme"),
        ("microphone", "left", "segments"),
        ("segment notes", "odd", "phones"),
        ("phones ", "", "phones"),
    ],
)
def test_the_filled_tier_of_phones_is_chosen(tmp_path, other, label, name):
    tiers = {other: [(0, 1, label), (1, 2, label)], name: [(0, 0.4, ""), (0.4, 1.2, "AA")]}
    (save_corpus(tmp_path, count=1) / "take0.TextGrid").write_text(samples.textgrid(tiers, 2))
    assert [phone.label for phone in read(tmp_path)[1]["take0"].phones] == ["SIL", "AA", "SIL"]


def test_two_speakers_tiers_and_half_a_sensor_are_named(tmp_path):
    tiers = {"a - phones": [(0, 1, "AA")], "b - phones": [(1, 2, "IY")]}
    (save_corpus(tmp_path, count=3) / "take0.TextGrid").write_text(samples.textgrid(tiers, 2))
    (tmp_path / "take1.csv").write_text((tmp_path / "take1.csv").read_text().replace("jaw_y", "remark"))
    _, recordings, notes = read(tmp_path)
    assert list(recordings) == ["take2"]
    assert "both hold speech" in notes[0] and "only one axis of jaw" in notes[1]


def test_a_few_labels_do_not_cost_the_other_recordings(tmp_path):
    (save_corpus(tmp_path) / "take0.lab").write_text("0.5 1.5 AA")
    source, recordings, notes = read(tmp_path)
    assert ([recording.phones for recording in recordings.values()], source.language) == ([()] * 4, "und")
    assert "only 1 of 4" in notes[0]


def test_sessions_with_the_same_file_names_are_not_mixed_up(tmp_path):
    for number, session in enumerate(("one", "two")):
        samples.save_sound(tmp_path / session / "wav/1.wav")
        (tmp_path / session / "ema").mkdir()
        samples.save_csv(tmp_path / session / "ema/1.csv", np.arange(201) / 100, truth(number))
    _, recordings, _ = read(tmp_path)
    np.testing.assert_allclose(recordings["two/wav/1.wav"].positions[INSIDE], truth(1)[INSIDE], atol=0.05)


@pytest.mark.parametrize(("height", "used"), [(7, True), (60, False)])
def test_a_palate_traced_with_a_probe(tmp_path, height, used):
    save_corpus(tmp_path, samples.save_carstens, ".pos", count=1)
    times = np.arange(400) / 100
    probe = np.tile(samples.PLACES, (400, 1, 1))
    probe[:, 1] = np.column_stack([-30 + 22 * np.sin(np.pi * times), np.where(times < 2, height, height - 9)])
    samples.save_carstens(tmp_path / "palate.pos", times, probe)
    soundfile.write(tmp_path / "palate.wav", np.zeros(64_000), 16_000)
    source, recordings, notes = read(tmp_path, NUMBERED)
    assert list(recordings) == ["take0"]
    if used:
        assert (notes, set(source.palate[:, 1])) == ([], {7})
    else:
        assert source.palate is None
        assert "palate.pos: this palate does not lie just above the tongue" in notes[0]


@pytest.mark.parametrize(("odd", "factor"), [({0}, 0.1), ({3}, 0.001), ({1}, 100), ({2, 3}, 0.1)])
def test_a_file_in_another_unit_is_named_and_converted(tmp_path, odd, factor):
    def rescale(number, positions):
        positions *= factor if number in odd else 1

    _, recordings, notes = read(save_corpus(tmp_path, change=rescale))
    assert [note.split(": ")[0] for note in notes] == [str(tmp_path / f"take{number}.csv") for number in sorted(odd)]
    for number in range(4):
        np.testing.assert_allclose(recordings[f"take{number}"].positions[INSIDE], truth(number)[INSIDE], atol=0.3)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda frames: frames / 25.4,
        lambda frames: frames * (-1, 1),
        lambda frames: frames * (1, -1),
        lambda frames: frames[..., ::-1],
        lambda frames: frames[:, [1, 0, 2, 3, 4, 5]],
    ],
    ids=["inches", "facing left", "upside down", "axes exchanged", "sensors exchanged"],
)
def test_a_file_whose_sensors_lie_otherwise_is_named_and_left_out(tmp_path, spoil):
    def change(number, positions):
        positions[:] = spoil(positions.copy()) if number == 0 else positions + 5 * number

    _, recordings, notes = read(save_corpus(tmp_path, change=change))
    assert list(recordings) == ["take1", "take2", "take3"]
    assert ["take0.csv: its sensors" in note for note in notes] == [True]


@pytest.mark.parametrize("kept", [slice(0, 150), slice(50, 200), slice(55, 145), slice(0, 100)])
def test_movement_may_lack_the_silence_and_a_moment_of_speech(tmp_path, kept):
    def trimmed(path, times, positions):
        samples.save_csv(path, times[kept], positions[kept])

    save_corpus(tmp_path, count=2)
    save_corpus(tmp_path, trimmed, count=1)
    speech = np.r_[samples.sound(2), np.zeros(80_000)]
    soundfile.write(tmp_path / "take0.wav", speech, 16_000)
    _, recordings, notes = read(tmp_path)
    if kept.stop == 100:
        assert "take0.csv: its movement runs from 0.0 to 1.0 s, but the speech from 0.4 to 1.6 s" in notes[0]
    else:
        assert not notes
        np.testing.assert_allclose(recordings["take0"].positions[65:135], truth(0)[65:135], atol=0.1)


def test_mochas_velum_is_kept(tmp_path):
    def with_velum(path, times, positions):
        velum = np.column_stack([np.full(len(times), -62), 10 + np.sin(9 * times)])
        samples.save_mocha(path, times, np.concatenate([positions, velum[:, None]], axis=1))

    source, recordings, notes = read(save_corpus(tmp_path, with_velum, ".ema", rate=500, count=1))
    assert (source.channels, notes) == ((*COILS, "velum_x", "velum_y"), [])
    expected = 10 + np.sin(9 * np.arange(201) / 100)
    np.testing.assert_allclose(recordings["take0"].positions[INSIDE, -1], expected[INSIDE], atol=0.05)
