import numpy as np
import pytest

from articulens.audio.files import audio_files, read_audio
from articulens.language import material, wordbank
from articulens.packs.pack import Pack
from articulens.places import RESOURCES
from articulens.transcripts import transcript_of
from cgmr_core.arrays import SAMPLE_RATE
from cgmr_core.phones import IPA, SILENCE


@pytest.fixture(scope="module")
def pack():
    return Pack(RESOURCES / "packs/built-in")


def spoken(prompt):
    return [phone for phone in prompt.phones if phone.label != SILENCE]


def test_it_holds_exactly_the_prompts_of_the_word_bank(pack):
    entries = (*wordbank.syllables(), *wordbank.words(), *wordbank.sentences(), *material.recorded())
    assert sorted(prompt.text.lower() for prompt in pack.prompts) == sorted({entry.text.lower() for entry in entries})


def test_each_word_and_syllable_is_labelled_with_its_own_sounds(pack):
    labels = {prompt.text: tuple(phone.label for phone in spoken(prompt)) for prompt in pack.prompts}
    assert [e.text for e in (*wordbank.syllables(), *wordbank.words()) if labels[e.text] != e.phones] == []


def test_it_has_25_minutes_of_speech_in_50_megabytes_and_says_what_it_is(pack):
    assert sum(phone.end - phone.start for prompt in pack.prompts for phone in spoken(prompt)) >= 25 * 60
    assert sum(path.stat().st_size for path in pack.folder.iterdir()) <= 50e6
    assert (pack.manifest.voice, pack.manifest.articulation) == ("synthetic", "modelled")


def test_the_first_30_seconds_cover_every_sound(pack):
    count = np.searchsorted(np.cumsum([prompt.speech_seconds for prompt in pack.prompts]), 30)
    assert {phone.label for prompt in pack.prompts[:count] for phone in spoken(prompt)} == set(IPA)


def test_prompts_begin_and_end_quietly(pack):
    edge = SAMPLE_RATE // 10
    for prompt in pack.prompts[::10]:
        audio = np.abs(pack.audio(prompt))
        assert max(audio[:edge].max(), audio[-edge:].max()) < 0.02 * audio.max(), prompt.id


def test_the_demo_enrols_and_practises_on_different_prompts_of_the_pack(pack):
    enrol, practice = (audio_files(RESOURCES / "demo" / part) for part in ("enrol", "practice"))
    enrolled, practised = set(map(transcript_of, enrol)), set(map(transcript_of, practice))
    assert enrolled | practised <= {prompt.text for prompt in pack.prompts}
    assert not enrolled & practised
    assert sum(len(read_audio(path)) for path in enrol) >= 45 * SAMPLE_RATE
    assert sum("-said-as-" in path.stem for path in practice) >= 2
