"""Build the built-in pack: `PYTHONPATH=packaging python -m recipes.voice.build`.

A prompt that has no newly accepted take keeps the recording that it has in today's pack.
"""

import shutil
import sys

from articulens.audio.files import read_audio
from articulens.language.text import Word, spellings
from articulens.packs.builder import build_pack
from articulens.packs.source import Recording, Source
from articulens.voice.script import sounds_of
from cgmr_core.phones import IPA

from .downloads import CACHE
from .items import PACK, Item, items

CREDITS = (
    "The voice is synthetic: af_heart of Kokoro-82M (hexgrad, Apache-2.0), saying the project's own prompts "
    "with pronunciations from the CMU Pronouncing Dictionary. The articulation is modelled, not measured."
)


def recording(item: Item) -> Recording:
    if item.accepted:
        audio, opus = read_audio(item.path), b""
    elif item.released:
        audio, opus = PACK.audio(item.released), PACK.opus(item.released)
    else:
        sys.exit(f"No accepted take of “{item.entry.text}”. Run recipes.voice.render, or replace this prompt.")
    text = item.entry.text
    given = (tuple(sound for sound in word if sound.rstrip("012") in IPA) for word in sounds_of(text))
    said = tuple(Word(spelling, (sounds,), True) for spelling, sounds in zip(spellings(text), given, strict=True))
    return Recording(item.id, item.id, audio, text, is_syllable=item.kind == "syllable", said=said, opus=opus)


def main() -> None:
    # The demo reads the first prompts, so the order stays, and new ones come last.
    places = {item: PACK.prompts.index(item.released) for item in items() if item.released}
    recordings = [recording(item) for item in sorted(items(), key=lambda item: places.get(item, len(PACK.prompts)))]
    source = Source(recordings, voice="synthetic", credits=CREDITS, in_order=True)
    draft = CACHE / "pack"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    build_pack(draft, PACK.name, source, skipped=sys.exit)
    shutil.rmtree(PACK.folder, ignore_errors=True)
    shutil.move(draft, PACK.folder)


if __name__ == "__main__":
    main()
