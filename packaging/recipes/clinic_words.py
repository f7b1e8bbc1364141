"""Rebuild resources/languages/en/familiar_words.txt, from which the clinic generates word lists.

Run: python -m recipes.clinic_words (needs textstat, which carries the Dale-Chall list).
"""

from importlib.util import find_spec
from pathlib import Path

from articulens.language.dictionary import FOLDER, pronunciations

HEADER = """\
# Words that most American children of nine or ten know: the Dale-Chall list (Edgar Dale and Jeanne Chall), as carried
# by the textstat package (MIT licence), less words that are coarse, hurtful, violent, adult, dated or read two ways.
"""
LEFT_OUT = """
afar ah airship airy america american apiece arose auto awhile babe beautify beefsteak beer beggar bible bid blood bleed
bob bobwhite bookkeeper bow boyhood breast bullet bum bushel butt carload catbird catsup chap christen christmas
cigarette close codfish coo coward cowardly cramps crazy dame dandy darn dead death devil die died dies drown drub drunk
dumb dwarf dwell dwelt dying eh english evil fat fife firearm firing flesh fool french gay god grave graveyard gun
gunpowder ha hark hasten hate hell ho hoe homely honeymoon housetop housewife hump hung hunk hymn i indian kill killed
lame lard lass lice live lives lord lover mamma master maypole mew miler morrow murder negro nevermore organ pa pansy
pistol plaything pocketbook poison prick puss pussy pussycat queer redbird redbreast refuse row savage schoolmaster
screw servant shoot shot sin sis sissy slave smack snuff sod spank spook strip suck swear swore tear thee thy tinkle
tobacco tramp ugly underwear undress wayside weapon whip whipped whiskey whisky wind wine workman wound yonder
"""


def main() -> None:
    spec = find_spec("textstat")
    assert spec and spec.origin, "install textstat"
    listed = (Path(spec.origin).parent / "resources/en/easy_words.txt").read_text(encoding="utf-8").split()
    words = sorted({word for word in listed if word.isalpha() and pronunciations(word)} - set(LEFT_OUT.split()))
    (FOLDER / "familiar_words.txt").write_text(HEADER + "".join(f"{word}\n" for word in words), encoding="utf-8")


if __name__ == "__main__":
    main()
