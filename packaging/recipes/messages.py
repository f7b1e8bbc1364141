"""Update the translations and compile them: `PYTHONPATH=packaging python -m recipes.messages`.

Each language's .po file gets an empty entry for every new message on the learner's pages, and loses those now gone.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from articulens.language.english import ENGLISH, written_cues
from articulens.language.material import first_languages, topics
from articulens.language.sounds import descriptions
from articulens.places import RESOURCES
from articulens.translation import LANGUAGES
from articulens.views.takes.limits import limits
from cgmr_core.messages import DOMAIN

ROOT = Path(__file__).parents[2]
_MARKERS = ("tr", "to_translate", "InputError", "DeviceError", "DamagedError", "NewerFormatError")
_LEARNERS = re.compile(
    r"resources/|app/articulens/(course/|takes/|feedback/|practice/|language/|voice/|audio/|storage|people|encryption"
    r"|packs/pack|homework/doing|enrolment/|views/(?!references|clinic/(?!backups|passphrases)))"
)
"""The files whose messages a learner meets."""


def messages() -> Iterator[tuple[str, str]]:
    """Each text, with its file."""
    for path in sorted((*ROOT.glob("app/**/*.py"), *ROOT.glob("cgmr_core/**/*.py"))):
        # Babel's own extractor misses a call inside an f-string.
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            is_marked = isinstance(call, ast.Call) and getattr(call.func, "id", "") in _MARKERS and call.args
            if is_marked and isinstance(call.args[0], ast.Constant) and call.args[0].value:
                yield call.args[0].value, path.relative_to(ROOT).as_posix()
    for name, texts in {
        "languages/en/cues.tsv": [text for row in written_cues() for text in (row.cue, row.curled)],
        "languages/en/sounds.tsv": [text for row in descriptions().values() for text in (row.how, row.curled)],
        "languages/en/accents.tsv": list(ENGLISH.accents().values()),
        "languages/en/topics.tsv": [
            text for topic in topics().values() for text in (topic.title, topic.summary, *dict(topic.groups))
        ],
        "languages/en/first_languages.tsv": [language.name for language in first_languages().values()],
        "limits.md": [text for section in limits().items() for text in section],
    }.items():
        yield from ((text, f"resources/{name}") for text in texts if text)


def template(*, learners_only: bool = False) -> Catalog:
    catalogue = Catalog(domain=DOMAIN, project=DOMAIN, fuzzy=False)
    for text, name in messages():
        if not learners_only or _LEARNERS.match(name):
            catalogue.add(text, locations=[(name.removeprefix("app/articulens/"), None)])
    return catalogue


def source_of(language: str) -> Path:
    return RESOURCES / "translations" / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def updated(language: str) -> Catalog:
    with source_of(language).open("rb") as file:
        catalogue = read_po(file, language, DOMAIN)
    catalogue.update(template(learners_only=True), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def main() -> None:
    for language in filter(None, LANGUAGES):
        catalogue, path = updated(language), source_of(language)
        with path.open("wb") as source, path.with_suffix(".mo").open("wb") as compiled:
            write_po(source, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
            write_mo(compiled, catalogue)
        print(f"{language}: {sum(not message.string for message in catalogue)} of {len(catalogue)} to translate")


if __name__ == "__main__":
    main()
