"""Print the figures of docs/built-in-pack.md: `PYTHONPATH=packaging python -m recipes.voice.report`."""

from articulens.language import wordbank

from .checks import Checker
from .items import PACK
from .neighbours import neighbours

SECOND_OPINION = "openai/whisper-small"


def main() -> None:
    # A recogniser that chose no take hears every word that has a close neighbour in the word bank.
    checker, bank = Checker(SECOND_OPINION), {entry.phones for entry in wordbank.words()}
    paired = [entry for entry in wordbank.words() if neighbours(entry.phones) & bank]
    verdicts = {entry.shown: checker.word(entry, PACK.audio(PACK.prompts_saying(entry.text)[0])) for entry in paired}
    misses = [f"{word} as {verdict.heard}" for word, verdict in verdicts.items() if not verdict.passed]
    print(f"{SECOND_OPINION} agrees on {len(paired) - len(misses)} of {len(paired)}. It hears {', '.join(misses)}")


if __name__ == "__main__":
    main()
