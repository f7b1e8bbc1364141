"""Word lists as people type, paste and save them."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from articulens.clinic.model import MAX_ITEM_LENGTH, MAX_LIST_ITEMS, Level, WordList
from articulens.storage import at_line, read_text
from articulens.tables import TextTable, column_name, parse_table
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.phones import parse_phone

MAX_LIST_BYTES = 2_000_000
_ITEMS = re.compile(
    r"(?:(?:target|practice|treatment|probe|stimulus)_)?"
    r"(?:word|item|text|prompt|stimulus|stimuli|syllable|phrase|sentence)s?(?:_list)?"
)
_PLACES = re.compile(r"initial|medial|final|start|beginning|middle|end")
_SOUNDS = re.compile(r"sounds|phones|phonemes|pronunciation|arpabet")
_OTHERS = re.compile(r"(?:target_)?(?:sound|phoneme)|position|level|notes?|comments?|no|number|id|score|picture|ipa")
_MARKER = re.compile(r"(?:\(?\d{1,4}[.):]\s*(?=\D)|[-–—*•·▪◦☐□]+\s*)")
_TOTAL = re.compile(r"(?:grand )?total\b\W*\d*", re.IGNORECASE)
_SHEETS = frozenset({".xls", ".xlsx", ".ods", ".numbers", ".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf"})


@dataclass(frozen=True)
class Imported:
    """`left_out` holds lines that were taken for titles, so that the clinician can be told."""

    items: tuple[str, ...]
    left_out: tuple[str, ...] = ()


def read_list(path: Path, level: Level) -> Imported:
    if path.suffix.lower() in _SHEETS:
        raise InputError("save it as CSV or plain text first, or copy its words and paste them.", file=path)
    return parse_list(read_text(path, max_bytes=MAX_LIST_BYTES), level, path)


def edit_list(word_list: WordList, text: str) -> Imported:
    """A list's text after editing. Its own items stay as they are, even one like "word" that could be a heading."""
    lines, known = [line.strip(" ") for line in text.split("\n")], set(word_list.items)
    parts = []
    for is_known, run in groupby(filter(None, lines), known.__contains__):
        group = tuple(run)
        parts.append(Imported(group) if is_known else parse_list("\n".join(group), word_list.level))
    items = dict.fromkeys(item for part in parts for item in part.items)
    return Imported(tuple(items), tuple(title for part in parts for title in part.left_out))


def parse_list(text: str, level: Level, path: Path | None = None) -> Imported:
    """One item a line, or a table with a heading such as "word". Commas also part syllables and words."""
    path = path or Path(tr("The text"))
    if len(text) > MAX_LIST_BYTES:
        raise InputError("larger than the limit of {0:g} MB for a word list.", MAX_LIST_BYTES / 1000000.0, file=path)
    text = re.sub(r"\r\n?|[\v\f\u2028\u2029]", "\n", text)
    table = parse_table(text, path, _is_heading)
    if _has_header(table, text, level):
        found = Imported(tuple(_from_columns(table, level)))
    else:
        found = _from_lines(table if not table.columns else parse_table(text, path, lambda name: False), level)
    items = {item.casefold(): item for item in reversed(found.items) if not _TOTAL.fullmatch(item) or item.isalpha()}
    items = {key: items[key] for item in found.items if (key := item.casefold()) in items}
    if not items:
        raise InputError("holds no words.", file=path)
    if len(items) > MAX_LIST_ITEMS:
        raise InputError("holds more than the limit of {0:,} items for one list.", MAX_LIST_ITEMS, file=path)
    if long := [item for item in items.values() if len(item) > MAX_ITEM_LENGTH]:
        raise InputError(
            "“{0}…” is longer than {1} characters. Put one item a line.", long[0][:30], MAX_ITEM_LENGTH, file=path
        )
    return Imported(tuple(items.values()), found.left_out)


def _is_heading(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in (_ITEMS, _PLACES, _SOUNDS, _OTHERS)) or name == "target"


def _item_columns(table: TextTable, level: Level) -> list[str]:
    """The column named after the level, else those that hold items of any kind, else those named after positions."""
    named = [name for name in table.columns if _ITEMS.fullmatch(name)]
    places = [name for name in table.columns if _PLACES.fullmatch(name)]
    return (
        [name for name in named if level in name]
        or [name for name in named if len(named) == 1 or not name.endswith("syllables")]
        or (places if len(places) > 1 else [name for name in table.columns if name == "target"])
    )


def _has_header(table: TextTable, text: str, level: Level) -> bool:
    """A list may well have "word" or "end" as one of its items, and that is no header."""
    names = [name for name in table.columns if name]
    if not _item_columns(table, level) or not (_is_sheet(table) or any(table.rows())):
        return False
    if len(names) > 1:
        return table.separator == "\t" or _is_sheet(table) or 2 * sum(map(_is_heading, names)) > len(names)
    above = [line for line in text.split("\n")[: table.first_line - 2] if column_name(line)]
    return all(" " in line.strip() for line in above)


def _is_sheet(table: TextTable) -> bool:
    return table.path.suffix.lower() in (".csv", ".tsv")


def _from_columns(table: TextTable, level: Level) -> list[str]:
    columns = _item_columns(table, level)
    if len(table.columns) == 1:
        return list(_from_lines(table, level).items)
    for line, cells in table.rows():
        if any(map(str.strip, cells[len(table.columns) :])):
            raise InputError(
                "more cells than the header has. Put quotes round text with a comma in it.",
                file=at_line(table.path, line),
            )
    sounds = next(filter(_SOUNDS.fullmatch, table.columns), "") if len(columns) == 1 else ""
    items = []
    for index in (index for index, name in enumerate(table.columns) if name in columns):
        for _, cells in table.rows():
            if (item := _cleaned(cells[index])) and not _is_footer(cells, table):
                items.append(_with_sounds(item, cells[table.columns.index(sounds)]) if sounds else item)
    return items


def _is_footer(cells: list[str], table: TextTable) -> bool:
    """A row of totals, or the header over again."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    totals = len(filled) > 1 and _TOTAL.fullmatch(filled[0]) and not any(map(_cleaned, filled[1:]))
    return bool(totals) or tuple(map(column_name, cells)) == table.columns


def _with_sounds(item: str, cell: str) -> str:
    """A word with its pronunciation, where the cell spells one out sound by sound."""
    try:
        phones = [parse_phone(name) for name in cell.strip("/[] ").split()]
    except InputError:
        return item
    return f"{item}[{' '.join(phones)}]" if len(phones) > 1 and item.isalpha() else item


def _from_lines(table: TextTable, level: Level) -> Imported:
    short = level in (Level.SYLLABLE, Level.WORD)
    if _is_sheet(table):
        rows = _one_column(table, short)
    else:
        rows = [re.split(r"[\t,;]" if short else r"\t", line) for line in table.text if not line.startswith("```")]
    rows = [kept for cells in rows if (kept := [item for cell in cells if (item := _cleaned(cell))])]
    spaced = [len(cells) == 1 and " " in re.sub(r"\s*\[[^\[\]]*\]", "", cells[0]) for cells in rows]
    if short and len(rows) == 1 and spaced[0] and "[" not in rows[0][0]:
        return Imported(tuple(rows[0][0].split()))
    # Above a list of single words, a line of several is a title.
    first = spaced.index(False) if short and 2 * sum(spaced) < len(spaced) else 0
    items: list[str] = []
    titles = [cells[0] for cells in rows[:first]]
    for cells in rows[first:]:
        (titles if len(cells) == 1 and (cells[0][0] == "#" or cells[0][-1] == ":") else items).extend(cells)
    return Imported(tuple(items), tuple(titles))


def _one_column(table: TextTable, short: bool) -> list[list[str]]:
    """A spreadsheet without a header. Columns of numbers, sounds and positions are ignored."""
    rows = [cells for _, cells in table.rows()]
    if (
        not short
        and table.separator == ","
        and any(re.search(r", \w", line) and '"' not in line for line in table.text)
    ):
        return [[line] for line in table.text]
    worded = sorted({index for cells in rows for index, cell in enumerate(cells) if not _is_label(cell)})
    if len(worded) > 1 and len(rows) > 1:
        raise InputError(
            "has several columns of text and no heading. Write “word” above each column of items.", file=table.path
        )
    return [[cell for index, cell in enumerate(cells) if index in worded] for cells in rows]


def _is_label(cell: str) -> bool:
    name = column_name(cell)
    if not _cleaned(cell) or _PLACES.fullmatch(name) or name in tuple(Level):
        return True
    try:
        return bool(parse_phone(cell))
    except InputError:
        return False


def _cleaned(cell: str) -> str:
    """An item without its bullet, number or quotes; empty if it has no letters."""
    visible = "".join(sign for sign in " ".join(cell.split()) if unicodedata.category(sign)[0] != "C")
    text = unicodedata.normalize("NFC", visible).replace("**", "").strip()
    if marker := _MARKER.match(text):
        text = text[marker.end() :]
    if len(text) > 1 and text[0] in '"“' and text[-1] in '"”' and not re.search('["“”]', text[1:-1]):
        text = text[1:-1].strip()
    return text if any(map(str.isalpha, text)) else ""
