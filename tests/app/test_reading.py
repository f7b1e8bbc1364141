"""Text is read as people read it, and any good reading is accepted."""

import numpy as np
import pytest

from articulens.audio.files import write_audio
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.language.text import parse_text, readings, spellings
from articulens.packs.catalogue import open_pack
from articulens.places import data_folder
from articulens.storage import file_name
from articulens.takes.models import has_model_recording

USUAL = {
    "$3.50": "three dollars and fifty cents",
    "$1": "one dollar",
    "£0.05": "five pence",
    "$2.5 million": "two point five million dollars",
    "€1,200": "one thousand two hundred euros",
    "$5-10": "five to ten dollars",
    "5$ and 2.50 €": "five dollars and two euros and fifty cents",
    "buy 2 $5 bills": "buy two five dollars bills",
    "$5.5": "five dollars and fifty cents",
    "10:00:30": "ten o'clock and thirty seconds",
    "0:02:01": "two minutes and one second",
    "the 21 st, 40ᵗʰ and 112th": "the twenty first fortieth and one hundred twelfth",
    "3,000,017,900": "three billion seventeen thousand nine hundred",
    "at 8:00.": "at eight o'clock",
    "9:05 a.m.": "nine oh five a m",
    "7PM": "seven p m",
    "1905": "nineteen oh five",
    "1900": "nineteen hundred",
    "2005": "two thousand five",
    "2027": "twenty twenty seven",
    "the 1990s": "the nineteen nineties",
    "the '80s": "the eighties",
    "MY 21ST": "my twenty first",
    "July 4, 1776": "july fourth seventeen seventy six",
    "3 Feb": "the third of february",
    "2026-03-09": "march ninth twenty twenty six",
    "1½ cups": "one and a half cups",
    "3/4": "three quarters",
    "24/7": "twenty four seven",
    "5km": "five kilometers",
    "1 lb": "one pound",
    "−3°C": "minus three degrees celsius",
    "２０℃": "twenty degrees celsius",
    "pages 10–12": "pages ten to twelve",
    "2+2=4": "two plus two equals four",
    "#7": "number seven",
    "007": "zero zero seven",
    "0.25": "zero point two five",
    "(212) 555-0147": "two one two five five five oh one four seven",
    "Dr. Lee, e.g.": "doctor lee for example",
    "the U.K. and the NHS": "the u k and the n h s",
    "rab\xadbit run\u200bning": "rabbit running",
    "the rabbit [uh] is [door slams] here": "the rabbit is here",
    "5 men in May": "five men in may",
}


@pytest.mark.parametrize("text", USUAL)
def test_the_usual_reading(text):
    assert " ".join(word.spelling for word in parse_text(text)) == " ".join(spellings(text)) == USUAL[text]
    assert all(len(word.pronunciations[0]) > 1 for word in parse_text(text) if word.spelling == "rabbit")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("$3.50", "three fifty"),
        ("8:30", "half past eight"),
        ("10:45", "quarter to eleven"),
        ("150", "a hundred and fifty"),
        ("2005", "twenty oh five"),
        ("911", "nine one one"),
        ("US", "u s"),
        ("St", "saint"),
    ],
)
def test_another_good_reading(text, said):
    [ways] = readings(text)
    assert said in [" ".join(word.spelling for word in way) for way in ways]


@pytest.mark.parametrize("said", ["nine one one", "nine eleven"])
def test_whichever_reading_was_said_is_judged(said):
    pack = open_pack()
    words = (pack.audio(pack.prompts_saying(word)[0])[1600:-1600] for word in said.split())
    found = compare(np.concatenate(list(words)), "911", Speaker(pack))
    assert [word.label for word in found.words] == said.split()


@pytest.mark.parametrize(
    ("text", "first"), [("It costs $3.50.", "it costs three point five zero"), ("Dr Lee", "dr lee")]
)
def test_a_model_that_was_saved_under_its_first_reading_is_found(text, first):
    name = " ".join(f"{word.spelling}[{' '.join(word.pronunciations[0])}]" for word in parse_text(first))
    assert not has_model_recording(text)
    write_audio(data_folder("models") / f"{file_name(name)}.flac", np.zeros(160, np.float32))
    assert has_model_recording(text)
