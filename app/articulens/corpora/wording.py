"""A recording's labels and transcript, brought to the form that the pack builder takes."""

import dataclasses
from collections.abc import Iterable

from articulens.corpora.files import Item
from articulens.corpora.labels import Labels, arpabet, read_labels
from articulens.language.dictionary import pronunciations
from articulens.language.text import MAX_CHARACTERS, spellings
from articulens.packs.source import Recording
from articulens.transcripts import transcript_of
from cgmr_core.arrays import FRAME_RATE, HOP, SAMPLE_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import Segment, with_silences

_OVERHANG_SECONDS = 0.25


def labels_of(item: Item, audio: Floats, embedded: Labels) -> Labels:
    """Label files and transcripts are easier to correct than an MVIEW file, so they win over what is `embedded`."""
    duration = len(audio) / SAMPLE_RATE
    read = read_labels(item.labels, duration) if item.labels else Labels()
    timed = read if read.phones or read.words else embedded
    end = max((tier[-1].end for tier in (timed.phones, timed.words) if tier), default=0)
    if end > duration + _OVERHANG_SECONDS:
        raise InputError(
            "its labels run to {0:.1f} s, but the sound lasts {1:.1f} s.", end, duration, file=item.labels or item.main
        )
    text = transcript_of(item.transcript) if item.transcript else ""
    labels = dataclasses.replace(timed, text=text or read.text or embedded.text)
    if len(text_of(labels)) > MAX_CHARACTERS:
        raise InputError("its text is longer than the limit of {0:,} characters.", MAX_CHARACTERS, file=item.main)
    return labels


def text_of(labels: Labels) -> str:
    """The transcript, or else the labelled sentence, unless the file begins or ends in the middle of that."""
    sentence, words = (" ".join(part.label for part in tier) for tier in (labels.sentences, labels.words))
    text = sentence if len(sentence.split()) == len(labels.words) or not words else words
    return labels.text or (text.capitalize() if text.isupper() else text)


def labelled(recording: Recording, labels: Labels, *, in_arpabet: bool) -> Recording:
    """`recording` with its text, its words, and phones that cover it without gaps."""
    duration = (len(recording.audio) // HOP + 1) / FRAME_RATE

    def inside(tier: Iterable[tuple[str, Segment]]) -> list[Segment]:
        return [Segment(label, part.start, min(part.end, duration)) for label, part in tier if part.start < duration]

    if in_arpabet and (odd := [phone.label for phone in labels.phones if not arpabet(phone.label)]):
        raise InputError("the label “{0}” is not ARPAbet, unlike the others.", odd[0][:40], file=recording.origin)
    phones = inside(((in_arpabet and arpabet(phone.label)) or phone.label, phone) for phone in labels.phones)
    words = inside((word.label.lower(), word) for word in labels.words if phones)
    return dataclasses.replace(
        recording, text=text_of(labels), phones=with_silences(phones, duration) if phones else (), words=tuple(words)
    )


def reads_as_english(texts: Iterable[str]) -> bool:
    """Whether the dictionary knows most of the words. French, say, shares about half of its own with it."""
    known = [bool(pronunciations(word)) for text in texts for word in set(spellings(text))]
    return sum(known) > 0.85 * len(known)
