"""Telling the titles in a word list from its items."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from articulens.tables import column_name

ITEMS = re.compile(
    r"(?:(?:target|practice|treatment|probe|stimulus)_)?"
    r"(?:word|item|text|prompt|stimulus|stimuli|syllable|phrase|sentence)s?(?:_list)?"
)
PLACES = re.compile(r"initial|medial|final|start|beginning|middle|end")
_OF_LISTS = re.compile(
    r"(?:initial|medial|final|position|word|list|blend|cluster|sound|syllable|phrase|sentence|target|probe|pair|set"
    r"|week|lesson|level|session|part|group|unit|page|day)s?|(?:pre|post|inter)?vocalic|(?:multi|mono)syllabic"
    r"|minimal|beginning|middle|end|ending|start|practice|homework|articulation|speech"
)
_SOUND_OR_NUMBER = re.compile(r"\d+|[^\W\dai]|[cstwpz]h|ng|[aei]r|[bcdfgkpst][lr]|s[kmnptw]")
_SMALL_WORD = re.compile(r"a|i|or|my|for|with|in|at|of|the|and|one|two|three")
_TERM = re.compile(r"initial|medial|words|list|level|week|positions?|blends|clusters|pairs|.*(?:vocal|syllab)ic")
_TOTAL = re.compile(r"(?:grand )?total\b\W*\d*", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """A line’s `cells` that have letters. It may be `marked` by a bullet or number, or `set_off` as headings are."""

    cells: tuple[str, ...]
    opens_block: bool = False
    marked: bool = False
    set_off: bool = False

    @property
    def words(self) -> int:
        """Of a line of one cell. Any other counts as one."""
        return len(re.sub(r"\s*\[[^\[\]]*\]", "", self.cells[0]).split()) if len(self.cells) == 1 else 1


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text))


def is_plainly_a_title(text: str) -> bool:
    """Such as “Medial R”, “/s/ blends”, “Week 2” or “Animals:”, wherever it stands."""
    if text[0] == "#" or text[-1] == ":" or re.fullmatch(r"/[^/]{1,3}/|(?i:name|date|client|student) ?:.*", text):
        return True
    words = column_name(text).split("_")
    if words in (["initial"], ["medial"]) or (is_total(text) and not text.isalpha()):
        return True
    own = [word for word in words if not (_SOUND_OR_NUMBER.fullmatch(word) or _SMALL_WORD.fullmatch(word))]
    # “The end” and “start the day” are phrases.
    is_technical = any(_SOUND_OR_NUMBER.fullmatch(word) or _TERM.fullmatch(word) for word in words) or (
        "word" in own and any(map(PLACES.fullmatch, own))
    )
    return len(words) > 1 and bool(own) and is_technical and all(map(_OF_LISTS.fullmatch, own))


def titles_among(lines: Sequence[Line], *, of_words: bool) -> list[bool]:
    """Whether each line is a title. In a list `of_words`, a line of several words may be one by its place."""
    blocks = [index for index, line in enumerate(lines) if line.opens_block]
    is_double_spaced = 2 * len(blocks) > len(lines) + 1
    are_marked, are_set_off, are_single, are_lower = (
        2 * sum(traits) > len(lines)
        for traits in (
            [line.marked for line in lines],
            [line.set_off for line in lines],
            [line.words == 1 for line in lines],
            [line.cells[0][0].islower() for line in lines],
        )
    )
    all_headed = len(blocks) > 1 and not is_double_spaced and all(lines[index].words > 1 for index in blocks)
    capitals = [index for index, line in enumerate(lines) if line.cells[0][0].isupper()]
    shouted = [index for index in capitals if lines[index].cells[0].isupper() and len(lines[index].cells[0]) > 3]
    # Where only the lines that open the blocks have capitals, those are headings.
    by_case = {*(shouted if shouted[:1] == [0] else ()), *(blocks if blocks[1:] and capitals == blocks else ())}
    places = {name for line in lines if PLACES.fullmatch(name := column_name(line.cells[0]))}
    has_places = bool(places & {"initial", "medial"}) or places >= {"beginning", "middle"} or len(places) > 2

    def is_title(index: int, line: Line, *, is_first: bool) -> bool:
        text, below = line.cells[0], lines[index + 1] if index + 1 < len(lines) else None
        if len(line.cells) > 1:
            return False
        if is_plainly_a_title(text) or (line.set_off and not are_set_off):
            return True
        if below is None or line.marked:
            return False
        name = column_name(text)
        if (are_marked and below.marked) or (has_places and name in places) or (is_first and ITEMS.fullmatch(name)):
            return True
        stands_alone = is_first and below.opens_block and not is_double_spaced
        names_a_list = re.search(r"\b(?:words|list|phrases|sentences|homework)\b|\d", text, re.IGNORECASE)
        if not of_words:
            return bool(stands_alone and names_a_list)
        if (are_lower and index in by_case) or (line.words > 1 and name.endswith(("_words", "_list"))):
            return True
        if line.words < 2 or not (are_single or below.words == 1) or not (is_first or line.opens_block):
            return False
        return bool(names_a_list or all_headed or stands_alone or line.words > 3 or (are_lower and text[0].isupper()))

    titles: list[bool] = []
    is_first = True
    for index, line in enumerate(lines):
        titles.append(is_title(index, line, is_first=is_first))
        # Below a column's heading, a second “word” is an item.
        is_first = is_first and titles[-1] and not ITEMS.fullmatch(column_name(line.cells[0]))
    return titles
