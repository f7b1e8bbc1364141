"""Write every message for a person as a gettext template: `PYTHONPATH=packaging python -m recipes.messages OUT.pot`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from articulens.language.english import ENGLISH, written_cues
from articulens.language.sounds import descriptions
from articulens.views.takes.limits import limits
from cgmr_core.messages import DOMAIN

ROOT = Path(__file__).parents[2]
_MARKERS = dict.fromkeys(("tr", "to_translate", "InputError"))


def messages() -> Iterator[tuple[str, str, int | None]]:
    """Each text, with its file and line."""
    for folder in ("app", "cgmr_core"):
        for name, line, text, *_ in extract_from_dir(ROOT / folder, keywords=_MARKERS):
            yield str(text), f"{folder}/{name}", line
    for name, texts in {
        "languages/en/cues.tsv": [text for row in written_cues() for text in (row.cue, row.curled)],
        "languages/en/sounds.tsv": [text for row in descriptions().values() for text in (row.how, row.curled)],
        "languages/en/accents.tsv": list(ENGLISH.accents().values()),
        "limits.md": [text for section in limits().items() for text in section],
    }.items():
        yield from ((text, f"resources/{name}", None) for text in texts if text)


def template() -> Catalog:
    catalogue = Catalog(domain=DOMAIN, project=DOMAIN)
    for text, name, line in messages():
        catalogue.add(text, locations=[(name, line)])
    return catalogue


if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as file:
        write_po(file, template(), width=120)
