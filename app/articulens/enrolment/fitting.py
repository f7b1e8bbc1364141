"""Fitting a person's profile to their enrolment recordings."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from articulens.enrolment import pairing
from articulens.enrolment.matching import PromptMatcher
from articulens.enrolment.pairing import HeardTake
from articulens.feedback.reading import as_read
from articulens.feedback.scoring import judge
from articulens.feedback.tries import find_tries, to_judge
from articulens.hearing import FeatureSet, Hearing
from articulens.inversion.estimate import Estimator
from articulens.inversion.profile import Fit, Profile, basis_of, save_profile
from articulens.language.base import Dialect
from articulens.packs.pack import Pack
from articulens.packs.training import current_pack
from articulens.people import DEFAULT_METHOD, EnrolmentTake, Person
from articulens.storage import naming
from cgmr_core.adaptation.cascade import with_prior
from cgmr_core.adaptation.data import Pairs
from cgmr_core.adaptation.methods import METHODS, UNWARPED
from cgmr_core.arrays import FRAME_RATE
from cgmr_core.dtw import MAX_CELLS
from cgmr_core.errors import InputError
from cgmr_core.features import Normaliser
from cgmr_core.messages import tr
from cgmr_core.mixture import Progress, no_progress
from cgmr_core.parallel import in_batches
from cgmr_core.phones import relabelled, unstressed

ENOUGH_SECONDS = 30.0
"""Of speech, for a good profile."""
_FEWEST_FRAMES = 300
"""Less speech tells more of its own few sounds than of the voice, and adapting to it would do harm."""
_PRIORS = {FeatureSet.REPLAY: (400, 2000), FeatureSet.LIVE: (100, 300)}
"""Imaginary frames for each component, and for the global map. The replay network leaves less to adapt."""


def prepare_take(person: Person, take: EnrolmentTake) -> None:
    """Do now, in this process, the work on one take that `fit_profile` would have to do."""
    pack = current_pack(person.reference)
    _utterance_or_reason(take, pack, person.dialect)
    for kind in (FeatureSet.REPLAY, FeatureSet.LIVE):
        pack.reference(kind)


def forget_takes() -> None:
    """Drop the recordings that `prepare_take` holds in memory."""
    _prepared.cache_clear()


def fit_profile(
    person: Person,
    progress: Progress = no_progress,
    *,
    skipped: Callable[[str], None] = lambda message: None,
    questioned: Callable[[str], None] = lambda message: None,
) -> Profile:
    """Adapt the person's reference to them, and save the result.

    `skipped` is told of each take left out, and `questioned` of each that is used but sounds like other words.
    """
    pack, takes, utterances = current_pack(person.reference), person.takes(), []
    results = in_batches(
        lambda take: _utterance_or_reason(take, pack, person.dialect), takes, lambda done: progress(0.4 * done)
    )
    for take, result in zip(takes, results, strict=True):
        if isinstance(result, str):
            skipped(result)
            continue
        utterances.append(result)
        if result.other_words:
            questioned(tr("sounds like other words than its text. Only the sounds that match count.", file=take.origin))
    forget_takes()
    if not utterances:
        raise InputError("none of the recordings could be used.")
    profile = adapt(pack, utterances, person.method, person.problem_sounds, lambda done: progress(0.4 + 0.6 * done))
    profile = replace(profile, basis=basis_of(person, pack), enrolment=person.enrolment)
    save_profile(person.profile_path, profile)
    return profile


def adapt(
    pack: Pack,
    utterances: Sequence[HeardTake],
    method: str = DEFAULT_METHOD,
    problem_sounds: Sequence[str] = (),
    progress: Progress = no_progress,
) -> Profile:
    """The default method listens to MFCC and the network, and distrusts doubtful frames. The others listen to
    MFCC alone, and are paired as in the 2015 paper. Live use always takes the default method."""
    normaliser = Normaliser.of(np.concatenate([each.hearing.mfcc[each.hearing.speech] for each in utterances]))
    source = {kind: np.concatenate([each.features(kind, normaliser) for each in utterances]) for kind in FeatureSet}
    frames, rows = pairing.paired_frames(pack, utterances, FeatureSet.REPLAY, normaliser, realign=True)
    progress(0.2)
    habits, reference = pairing.habitual_errors(utterances), pack.reference(FeatureSet.REPLAY)
    heard = slice(FeatureSet.REPLAY.cepstral_size, reference.acoustic_size)
    weights = (
        pairing.clear_of({*problem_sounds, *habits}, pack, utterances, frames, rows)
        * np.concatenate([pairing.trust_in_sounds(each) for each in utterances])
        * pairing.trust_in_pairs(source[FeatureSet.REPLAY][:, heard], reference.frames[rows, heard])
    )

    def fit(kind: FeatureSet) -> Fit:
        if len(rows) < _FEWEST_FRAMES:
            return Fit(kind, Estimator.unadapted(pack, kind).inverter)
        strength, anchor = _PRIORS[kind]
        pairs = Pairs(source[kind], rows, weights)
        return Fit(kind, with_prior(pack.reference(kind), pairs, strength=strength, anchor=anchor))

    live = fit(FeatureSet.LIVE)
    progress(0.4)
    if method == DEFAULT_METHOD:
        replay = fit(FeatureSet.REPLAY)
    else:
        kind = FeatureSet.MFCC
        frames, rows = pairing.paired_frames(
            pack, utterances, kind, normaliser, realign=False, onto_reference=method not in UNWARPED
        )
        kept = pairing.clear_of(set(problem_sounds), pack, utterances, frames, rows) > 0
        if not kept.any():
            raise InputError("nothing is left once the problem sounds are taken out. Record more prompts.")
        pairs = Pairs(source[kind][frames[kept]], rows[kept], np.ones(kept.sum(), np.float32))
        replay = Fit(
            kind, METHODS[method](pack.reference(kind), pairs, progress=lambda done: progress(0.4 + 0.6 * done))
        )
    seconds = len(source[FeatureSet.MFCC]) / FRAME_RATE
    return Profile(method, seconds, normaliser, replay, live, pack.name, pack.manifest.revision)


def utterance_of(hearing: Hearing, name: str, text: str, pack: Pack, dialect: Dialect = ()) -> HeardTake:
    """Match a take to its prompt, if it has one, and time its sounds, if they are known."""
    prompt, frames = _matcher(pack).match(name, text), hearing.speech.stop - hearing.speech.start
    if frames < 10 or np.count_nonzero(hearing.percept.log_sounds.argmax(axis=1)) < 5:
        raise InputError("holds no speech.")
    if prompt and frames * (prompt.rows.stop - prompt.rows.start) > MAX_CELLS:
        raise InputError("is far longer than its prompt.")
    if not pack.language.fits_network:
        if not prompt:
            raise InputError("matches none of the prompts of “{0}”, by text or by file name.", pack.name)
        return HeardTake(hearing, prompt)
    if not prompt and not text:
        raise InputError("has no text. Put it in a .txt file of the same name.")
    words = as_read(hearing, pack.readings(prompt.name if prompt else text), dialect)
    tries = find_tries(hearing, words, pack, dialect)
    timed = tries[to_judge(tries)]
    sounds = tuple(sound for sound in judge(timed) if sound.placed.fate != "skipped")
    return HeardTake(hearing, prompt, relabelled(timed.segments(), unstressed), sounds, not timed.is_most_of_it)


_matcher = functools.lru_cache(maxsize=1)(PromptMatcher)


def _utterance_or_reason(take: EnrolmentTake, pack: Pack, dialect: Dialect) -> HeardTake | str:
    try:
        with naming(take.path):
            return _prepared(take, take.path.stat().st_mtime_ns, pack, dialect)
    except InputError as error:
        return str(error.about(take.origin))


@functools.lru_cache(maxsize=2000)
def _prepared(take: EnrolmentTake, _written: int, pack: Pack, dialect: Dialect) -> HeardTake:
    utterance = utterance_of(Hearing(take.audio()), take.key, take.text, pack, dialect)
    utterance.hearing.features(FeatureSet.LIVE)
    return utterance
