"""From a pack and folders of recordings to what the protocol runs on."""

import re
from collections.abc import Callable
from pathlib import Path

from articulens.audio.files import audio_files, read_audio
from articulens.enrolment.matching import PromptMatcher
from articulens.hearing import FeatureSet, Hearing
from articulens.language.text import spellings
from articulens.packs.builder import MAX_RECORDING_SECONDS
from articulens.packs.pack import Pack, Prompt
from articulens.storage import naming
from articulens.transcripts import transcript_of
from cgmr_core.arrays import FRAME_RATE
from cgmr_core.channels import COILS
from cgmr_core.errors import InputError
from cgmr_core.evaluation.corpus import Corpus, Take, Utterance
from cgmr_core.features import CEPSTRA
from cgmr_core.hmm.contexts import STATES
from cgmr_core.phones import Segment

_FEWEST_FRAMES = 10


def corpus_of(pack: Pack, text_in_name: re.Pattern[str] | None = None) -> Corpus:
    """The pack's MFCC and coils. `text_in_name` finds the part of a prompt's name that says which text it is."""
    coils = [column for column, name in enumerate(pack.channels) if name in COILS]
    if not coils:
        raise InputError("the reference “{0}” has no tongue, lip or jaw coils to score.", pack.name)
    frames, utterances = pack.reference(FeatureSet.MFCC).frames, []
    for prompt in pack.prompts:
        trimmed = prompt.speech.start / FRAME_RATE
        phones = tuple(Segment(p.label, max(p.start - trimmed, 0), max(p.end - trimmed, 0)) for p in prompt.phones)
        positions = pack.positions(prompt)[prompt.speech, coils]
        utterances.append(Utterance(_text(prompt, text_in_name), frames[prompt.rows, :CEPSTRA], positions, phones))
    return Corpus(tuple(utterances), pack.manifest.phone_set)


def _text(prompt: Prompt, text_in_name: re.Pattern[str] | None) -> str:
    if text_in_name is None:
        return " ".join(spellings(prompt.text) or [phone.label for phone in prompt.phones]) or prompt.id
    if not (found := text_in_name.search(prompt.id)):
        raise InputError("the pattern “{0}” finds nothing in the name “{1}”.", text_in_name.pattern, prompt.id)
    return found.group()


def takes_in(folder: Path, pack: Pack, corpus: Corpus, *, skipped: Callable[[str], None]) -> list[Take]:
    """The folder's recordings of the pack's prompts. `skipped` is told of each of the others, and why."""
    matcher, takes = PromptMatcher(pack), []
    index_of = {prompt.frames.start: index for index, prompt in enumerate(pack.prompts)}
    for path in audio_files(folder):
        try:
            prompt = matcher.match(path.relative_to(folder).as_posix(), transcript_of(path))
            if prompt is None:
                raise InputError("is not one of the reference's prompts.", file=path)
            with naming(path):
                hearing = Hearing(read_audio(path, max_seconds=MAX_RECORDING_SECONDS))
                index, cepstra = index_of[prompt.frames.start], hearing.mfcc[hearing.speech, :CEPSTRA]
            if len(cepstra) < max(_FEWEST_FRAMES, STATES * len(corpus.utterances[index].said)):
                raise InputError("holds too little speech for its prompt.", file=path)
            takes.append(Take(index, cepstra))
        except InputError as error:
            skipped(str(error))
    if not takes:
        raise InputError("holds no usable recording of a prompt of the reference “{0}”.", pack.name, file=folder)
    return takes
