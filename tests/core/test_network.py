from dataclasses import astuple

import librosa
import numpy as np
import pytest
from scipy.special import ndtr, softmax

from articulens.audio.files import read_audio
from articulens.places import RESOURCES
from cgmr_core.errors import InputError
from cgmr_core.network import LiveNetwork, ReplayNetwork, hearing, layers, replay
from cgmr_core.phones import PHONES, SILENCE, VOWELS, Segment, frame_labels
from recipes.network.examples import targets
from tests.benchmarks import arctic

WEIGHTS = RESOURCES / "network"


@pytest.fixture(scope="module")
def live():
    return LiveNetwork.load(WEIGHTS / "live.npz")


@pytest.fixture(scope="module", params=["replay", "live"])
def network(request, live):
    return live if request.param == "live" else ReplayNetwork.load(WEIGHTS / "replay.npz")


@pytest.fixture(scope="module")
def sentences(data):
    """By two speakers whom the networks never heard."""
    return [data / "arctic" / speaker / f"arctic_a000{number}.flac" for speaker in ("slt", "bdl") for number in (1, 2)]


@pytest.fixture(scope="module")
def speech(sentences):
    return read_audio(sentences[0])


def test_mel_powers_are_librosas():
    audio = np.random.default_rng(0).standard_normal(4000).astype(np.float32)
    expected = librosa.filters.mel(sr=16000, n_fft=400, n_mels=80) @ (
        np.abs(np.fft.rfft(audio[160:560] * librosa.filters.get_window("hann", 400))) ** 2
    )
    # The lowest bands differ, since a constant offset is removed.
    np.testing.assert_allclose(hearing.mel_powers(audio)[1, 2:], expected[2:], rtol=1e-3)


def test_gelu_is_close_to_its_definition():
    values = np.linspace(-8, 8, 200)
    np.testing.assert_allclose(layers.gelu(values), values * ndtr(values), atol=1e-3)


def test_attention_in_blocks_equals_attention_step_by_step():
    projected = np.random.default_rng(0).standard_normal((130, 3 * replay.WIDTH)).astype(np.float32)
    queries, keys, values = projected.reshape(130, 3, replay.HEADS, 64).swapaxes(0, 1)
    attended = replay._attend(projected)
    for step in range(130):
        near = slice(max(step - replay.REACH, 0), step + replay.REACH + 1)
        shares = softmax(np.einsum("hf,thf->th", queries[step], keys[near]) / 8, axis=0)
        np.testing.assert_allclose(attended[step], np.einsum("th,thf->hf", shares, values[near]).ravel(), atol=1e-4)


@pytest.mark.parametrize("length", [0, 1, 159, 160, 161, 399, 640, 4801])
def test_any_length_gives_its_frames(network, speech, length):
    percept, frames = network.perceive(speech[8000 : 8000 + length]), length // 160 + 1
    assert {len(part) for part in astuple(percept)} == {frames}
    assert [part.shape[1] for part in (percept.articulation, percept.log_sounds, percept.quality)] == [16, 42, 40]
    assert np.isfinite(percept.articulation).all()
    np.testing.assert_allclose(np.exp(percept.log_posteriors).sum(axis=1), 1, atol=1e-4)
    assert all(((share >= 0) & (share <= 1)).all() for share in (percept.voicing, percept.quality))


@pytest.mark.parametrize("gain", [0.01, 10])
def test_level_changes_nothing(network, speech, gain):
    expected = network.perceive(speech).articulation
    np.testing.assert_allclose(network.perceive(gain * speech).articulation, expected, atol=0.02)


@pytest.mark.parametrize("kind", ["zeros", "hiss", "rumble", "hum"])
def test_noise_is_silence(network, kind):
    hiss = np.random.default_rng(0).normal(0, 0.05, 32000)
    hum = 0.1 * np.sin(2 * np.pi * 60 * np.arange(32000) / 16000) + hiss / 50
    audio = {"zeros": 0 * hiss, "hiss": hiss, "rumble": np.convolve(hiss, 0.97 ** np.arange(200)), "hum": hum}[kind]
    heard = network.perceive(audio.astype(np.float32)).log_posteriors.argmax(axis=1)
    assert np.mean(heard == PHONES.index(SILENCE)) > 0.93


def test_new_voices_are_followed(network, sentences):
    percepts = [network.perceive(read_audio(path)) for path in sentences]
    error, _ = arctic.errors([percept.articulation for percept in percepts], map(arctic.modelled_truth, sentences))
    assert error < (2.0 if isinstance(network, LiveNetwork) else 1.5)

    labels = [frame_labels(arctic.phones_of(path), len(p.voicing)) for path, p in zip(sentences, percepts, strict=True)]
    said, voicing = np.array(PHONES)[np.concatenate(labels)], np.concatenate([p.voicing for p in percepts])
    frication = np.concatenate([percept.frication for percept in percepts])
    assert frication[np.isin(said, ["S", "F", "SH", "Z"])].mean() > 0.7
    assert frication[np.isin(said, list(VOWELS))].mean() < 0.1
    assert voicing[np.isin(said, list(VOWELS))].mean() > 0.85
    assert voicing[np.isin(said, ["S", "F", "SH", "P", "K"])].mean() < 0.35


def test_a_long_recording_is_heard_like_a_short_one(network, speech):
    once = speech[: len(speech) // 320 * 320]
    alone = network.perceive(once)
    spoken = alone.log_posteriors[:-1].argmax(axis=1) != PHONES.index(SILENCE)
    for repeat in network.perceive(np.tile(once, 10)).articulation[:-1].reshape(10, -1, 16):
        assert np.sqrt(np.mean((repeat - alone.articulation[:-1])[spoken] ** 2)) < 0.5


def test_blocks_of_any_size_give_the_same_frames(live, speech):
    cuts = np.cumsum(np.random.default_rng(0).choice([0, 1, 100, 160, 333, 2000], 100))
    stream = live.stream()
    parts = [*map(stream.push, np.split(speech, cuts)), stream.flush()]
    for pieces, whole in zip(zip(*map(astuple, parts), strict=True), astuple(live.perceive(speech)), strict=True):
        np.testing.assert_allclose(np.concatenate(pieces), whole, atol=2e-3)


def test_a_frame_comes_40_ms_after_its_time(live, speech):
    stream = live.stream()
    assert len(stream.push(speech[: 50 * 160 + 639]).voicing) == 50
    assert len(stream.push(speech[50 * 160 + 639 : 50 * 160 + 640]).voicing) == 1


def test_the_weights_fit_in_20_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 20_000_000


def test_wrong_or_damaged_weights_are_refused_by_name(tmp_path):
    (tmp_path / "cut.npz").write_bytes((WEIGHTS / "live.npz").read_bytes()[:5000])
    for path in (WEIGHTS / "replay.npz", tmp_path / "cut.npz", tmp_path / "absent.npz"):
        with pytest.raises(InputError, match=path.name):
            LiveNetwork.load(path)


def test_the_recipe_takes_no_articulation_from_near_a_low_scored_phone():
    phones = [Segment("AA", 0, 0.3), Segment("R", 0.3, 0.4), Segment("IY", 0.4, 0.7)]
    known = targets(phones, [1, 0.4, 1], 70).known
    assert np.flatnonzero(known == 0).tolist() == list(range(24, 46))
