import dataclasses

import numpy as np
import pytest

from articulens.audio.checks import Problem
from articulens.audio.files import read_audio
from articulens.demo import DEMO
from articulens.enrolment.fitting import ENOUGH_SECONDS
from articulens.enrolment.session import EnrolmentSession, Outcome, Review, enrolled_microphone, is_unfinished
from articulens.language.wordbank import picture
from articulens.people import person_named
from tests.app.voices import reading

SOUND = np.sin(np.arange(8000, dtype=np.float32))
GOOD = Review(SOUND, None, False)


@pytest.fixture
def session():
    return EnrolmentSession(person_named("Ann"))


def test_the_bar_fills_at_enough_speech_and_a_new_session_resumes(session):
    assert not session.can_finish
    skipped = session.prompt
    session.skip()
    while session.fraction < 1:
        session.keep(GOOD, "headset")
    assert ENOUGH_SECONDS <= session.seconds < 1.5 * ENOUGH_SECONDS
    resumed = EnrolmentSession(person_named("ann"))
    assert (resumed.count, resumed.fraction, resumed.prompt) == (session.count, 1, skipped)
    assert is_unfinished(resumed.person)
    assert enrolled_microphone(resumed.person) == "headset"


def test_a_redo_replaces_the_take_only_once_there_is_a_new_one(session):
    first = session.prompt
    session.keep(GOOD, "")
    second = session.prompt
    session.redo_last()
    assert (session.prompt, len(session.person.takes())) == (first, 1)
    session.keep(dataclasses.replace(GOOD, audio=SOUND[:4000]), "")
    assert [take.seconds for take in session.person.takes()] == [0.25]
    assert session.prompt == second


def test_the_second_failure_offers_a_choice_and_a_kept_fault_is_not_raised_again(session):
    noisy = Review(SOUND, Problem.NOISY, False)
    assert [session.decide(noisy), session.decide(noisy)] == [Outcome.RETRY, Outcome.ASK]
    session.keep(noisy, "")
    assert session.decide(noisy) is Outcome.KEEP
    assert session.decide(Review(SOUND, Problem.CLIPPED, False)) is Outcome.RETRY


def test_a_take_is_checked_against_its_prompt(session):
    prompt, right = session.prompt, reading(session.prompt.text)
    assert session.decide(session.review(prompt, right)) is Outcome.KEEP
    others = [session.decide(session.review(prompt, read_audio(path))) for path in DEMO.glob("enrol/0*.opus")]
    assert others.count(Outcome.ASK) >= len(others) - 2 > 0
    assert session.review(prompt, session.pack.audio(prompt)).problem is Problem.PLAYBACK


def test_children_get_enough_from_pictured_words_without_the_reserved_ones():
    reserved = EnrolmentSession(person_named("Ann"), pictures=True).prompt.text
    session, asked = EnrolmentSession(person_named("Ann"), pictures=True, leave_out=reserved.__eq__), []
    while session.fraction < 1:
        asked.append(session.prompt.text)
        session.keep(GOOD, "")
    assert all(map(picture, asked))
    assert reserved not in asked
