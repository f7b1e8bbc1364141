"""Fill resources/pictures/ from Twemoji: `PYTHONPATH=packaging python -m recipes.voice.pictures`.

pictures.tsv names the drawing for each word. Look at a drawing before you list it: it must show the word.
"""

import shutil
from pathlib import Path

from articulens.language.wordbank import PICTURES

from .downloads import npm_package


def main() -> None:
    drawings = npm_package("@twemoji/svg", "15.0.0")
    for old in PICTURES.glob("*.svg"):
        old.unlink()
    for line in Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines():
        word, code = line.split("\t")
        shutil.copyfile(drawings / f"{code}.svg", PICTURES / f"{word}.svg")


if __name__ == "__main__":
    main()
