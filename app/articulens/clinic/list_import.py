"""Word lists as people type, paste and save them. Whatever does not become an item is accounted for."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from articulens.clinic.list_titles import ITEMS, PLACES, Line, is_plainly_a_title, is_total, titles_among
from articulens.clinic.model import MAX_ITEM_LENGTH, MAX_LIST_ITEMS, Level, WordList
from articulens.language.typed_sounds import parse_sounds
from articulens.storage import at_line, read_text
from articulens.tables import TextTable, column_name, parse_table
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.phones import VOWELS, parse_phone, unstressed

MAX_LIST_BYTES = 2_000_000
_SOUNDS = re.compile(r"sounds|phones|phonemes|pronunciation|transcription|phonetics?|arpabet|ipa")
_OTHERS = re.compile(r"(?:target_)?(?:sound|phoneme)|position|level|notes?|comments?|no|number|id|score|picture")
_MARKER = re.compile(r"(?:\(?\d{1,4}[.):]\s*(?=\D)|(?:[-–—•·▪◦☐□]+|\*(?!\*))\s*)")
_SET_OFF = re.compile(r"([-=*_~]{2,}).*\1|\[[^\[\]]*\]")
_TRANSCRIPTION = re.compile(r"/[^/]{2,}/|\S*[æðŋθ\u0250-\u02e4].*")
_SHEETS = frozenset({".xls", ".xlsx", ".ods", ".numbers", ".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf"})


@dataclass(frozen=True)
class Found:
    """A piece of the text: an item, or else left out for a `reason`. If that is a `guess`, it can be overruled."""

    text: str
    reason: str = ""
    guess: bool = False


@dataclass(frozen=True)
class Imported:
    found: tuple[Found, ...]

    @property
    def items(self) -> tuple[str, ...]:
        return tuple(piece.text for piece in self.found if not piece.reason)

    @property
    def left_out(self) -> tuple[str, ...]:
        return tuple(piece.text for piece in self.found if piece.reason)


def read_list(path: Path, level: Level) -> Imported:
    if path.suffix.lower() in _SHEETS:
        raise InputError("save it as CSV or plain text first, or copy its words and paste them.", file=path)
    return parse_list(read_text(path, max_bytes=MAX_LIST_BYTES), level, path)


def edit_list(word_list: WordList, text: str) -> Imported:
    """A list's text after editing. Its own items stay as they are, even one like "word" that could be a heading."""
    path, known, found = Path(tr("The text")), set(word_list.items), list[Found]()
    for is_known, run in groupby((line.strip(" ") for line in text.split("\n")), known.__contains__):
        if is_known:
            found += map(Found, run)
        elif (typed := "\n".join(run)).strip():
            found += _pieces(typed, word_list.level, path)
    return _checked(found, path)


def parse_list(text: str, level: Level, path: Path | None = None) -> Imported:
    """One item a line, or a table with a heading such as "word". Commas also part syllables and words."""
    path = path or Path(tr("The text"))
    imported = _checked(_pieces(text, level, path), path)
    if not any(piece.guess or not piece.reason for piece in imported.found):
        raise InputError("holds no words.", file=path)
    return imported


def _pieces(text: str, level: Level, path: Path) -> Iterator[Found]:
    if len(text) > MAX_LIST_BYTES:
        raise InputError("larger than the limit of {0:g} MB for a word list.", MAX_LIST_BYTES / 1e6, file=path)
    text = re.sub(r"\r\n?|[\v\f\u2028\u2029]", "\n", text)
    if text.count("\n") > 4 * MAX_LIST_ITEMS and len(re.findall(r"(?m)^.*?\w", text)) > 2 * MAX_LIST_ITEMS:
        raise _too_many(path)
    table = parse_table(text, path, _is_heading)
    above = text.split("\n")[: table.first_line - 2]
    if _has_header(table, above, level):
        return _from_columns(table, above, level)
    return _from_lines(parse_table(text, path, lambda name: False), level)


def _checked(pieces: Iterable[Found], path: Path) -> Imported:
    found, seen = [], set[str]()
    for piece in pieces:
        if piece.reason:
            found.append(replace(piece, guess=piece.guess and len(piece.text) <= MAX_ITEM_LENGTH))
            continue
        if len(piece.text) > MAX_ITEM_LENGTH:
            raise InputError(
                "“{0}…” is longer than {1} characters. Put one item a line.",
                piece.text[:30],
                MAX_ITEM_LENGTH,
                file=path,
            )
        found.append(Found(piece.text, tr("Already above")) if piece.text.casefold() in seen else piece)
        seen.add(piece.text.casefold())
        if len(seen) > MAX_LIST_ITEMS or len(found) > 4 * MAX_LIST_ITEMS:
            raise _too_many(path)
    return Imported(tuple(found))


def _too_many(path: Path) -> InputError:
    return InputError("holds more than the limit of {0:,} items for one list.", MAX_LIST_ITEMS, file=path)


def _title(text: str) -> Found:
    return Found(text, tr("Taken for a title"), guess=True)


def _is_heading(name: str) -> bool:
    return any(kind.fullmatch(name) for kind in (ITEMS, _SOUNDS, _OTHERS)) or name == "target" or _is_place(name)


def _item_columns(table: TextTable, level: Level) -> list[str]:
    """The column named after the level, else those that hold items of any kind, else those named after positions."""
    named = [name for name in table.columns if ITEMS.fullmatch(name)]
    places = [name for name in table.columns if _is_place(name)]
    return (
        [name for name in named if level in name]
        or [name for name in named if len(named) == 1 or not name.endswith("syllables")]
        or (places if len(places) > 1 else [name for name in table.columns if name == "target"])
    )


def _is_place(name: str) -> bool:
    """Such as the headings “Final” and “Initial R”."""
    words = name.split("_")
    return any(map(PLACES.fullmatch, words)) and (len(words) == 1 or is_plainly_a_title(" ".join(words)))


def _has_header(table: TextTable, above: Sequence[str], level: Level) -> bool:
    """Of several columns. A line of words with commas may well have "word" or "end" in it, and that is no header."""
    names = [name for name in table.columns if name]
    if len(table.columns) < 2 or not _item_columns(table, level) or not (_is_sheet(table) or any(table.rows())):
        return False
    if 2 * sum(map(_is_heading, names)) > len(names) > 1:
        return True
    filled = (sum(map(bool, map(_cleaned, line.split(table.separator)))) for line in above[-1:] if ":" not in line)
    return (table.separator == "\t" or _is_sheet(table)) and not any(count >= len(names) > 1 for count in filled)


def _is_sheet(table: TextTable) -> bool:
    return table.path.suffix.lower() in (".csv", ".tsv")


def _from_columns(table: TextTable, above: Sequence[str], level: Level) -> Iterator[Found]:
    columns, rows = _item_columns(table, level), []
    for line, cells in table.rows():
        if any(map(str.strip, cells[len(table.columns) :])):
            raise InputError(
                "more cells than the header has. Put quotes round text with a comma in it.",
                file=at_line(table.path, line),
            )
        if tuple(map(column_name, cells)) != table.columns:
            rows.append(cells)
    for text in filter(None, (_cleaned(line.strip(table.separator + " ")) for line in above)):
        if not text.startswith(("```", "sep=")):
            yield Found(text, tr("Above the table’s headings"), guess=True)
    sounds = [index for index, name in enumerate(table.columns) if _SOUNDS.fullmatch(name) and len(columns) == 1]
    for index, name in enumerate(table.columns):
        for cells in rows if name in columns else ():
            said = next((cell for column in sounds if (cell := _visible(cells[column]))), "")
            if not (item := _cleaned(cells[index])):
                yield from _unused([cells[index]], tr("Has no letters")) + _unused([said], tr("Sounds without a word"))
            elif is_plainly_a_title(item) or _is_row_of_totals(cells):
                yield _title(item)
            else:
                yield from _with_sounds(item, said)
    for index, name in enumerate(table.columns):
        if name not in columns and index not in sounds:
            yield from _unused((cells[index] for cells in rows), tr("The column “{0}” is not used", name or index + 1))


def _unused(cells: Iterable[str], reason: str) -> list[Found]:
    """One line for them all, if any holds a letter or digit."""
    shown = list(dict.fromkeys(text for text in map(_visible, cells) if re.search(r"[^\W_]", text)))
    return [Found(", ".join(shown[:5])[:MAX_ITEM_LENGTH] + "…" * (len(shown) > 5), reason)] if shown else []


def _is_row_of_totals(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return len(filled) > 1 and is_total(filled[0]) and not any(map(_cleaned, filled[1:]))


def _with_sounds(item: str, cell: str) -> list[Found]:
    """A word with the pronunciation that its cell gives, or else the word, and the cell with what is wrong with it."""
    if not re.search(r"[^\W_]", cell):
        return [Found(item)]
    # Plain letters are IPA too, unless they are English spelling.
    is_plain_ipa = re.fullmatch("[a-z]+", cell) and not re.search(r"[cstwp]h|ng|(.)\1", cell)
    try:
        sounds = parse_sounds(f"/{cell}/" if is_plain_ipa else cell)
    except InputError as error:
        return [Found(item), Found(cell, tr("Not used as the sounds of “{0}”: {1}", item, error.cause))]
    is_part = VOWELS.isdisjoint(map(unstressed, sounds)) or (len(sounds) < 3 and len(item) > 2 * len(sounds) + 1)
    if is_part or (len(item) > len(cell) and cell.lower() in item.lower()):
        return [Found(item), Found(cell, tr("Not used as the sounds of “{0}”: it is only a part of that word.", item))]
    if not re.fullmatch(r"[^\W\d_]+(?:['’][^\W\d_]+)*", item):
        return [Found(item), Found(cell, tr("Not used as the sounds of “{0}”, which is not one word.", item))]
    if sum(unstressed(sound) in VOWELS for sound in sounds) == 1:
        sounds = tuple(map(unstressed, sounds))
    return [Found(f"{item}[{' '.join(sounds)}]")]


def _from_lines(table: TextTable, level: Level) -> Iterator[Found]:
    of_words = level in (Level.SYLLABLE, Level.WORD)
    rows, unused = _rows_of_sheet(table, of_words) if _is_sheet(table) else (_rows_of_text(table, of_words), [])
    lines, numbers, last = [], list[str](), -1
    for number, cells in rows:
        if worded := tuple(filter(None, map(_cleaned, cells))):
            first = next(filter(_cleaned, cells)).strip()
            lines.append(Line(worded, number > last + 1, bool(_MARKER.match(first)), bool(_SET_OFF.fullmatch(first))))
            last = number
        elif lines and number == last + 1 and re.fullmatch(r"\s*[-=_~]{3,}\s*", cells[0]):
            lines[-1] = replace(lines[-1], set_off=True)
        else:
            numbers += cells
    titles = titles_among(lines, of_words=of_words)
    # Words may be parted by spaces alone, but “ice cream” is one item.
    are_runs = of_words and all(title or _is_run(line) for line, title in zip(lines, titles, strict=True))
    for line, is_title in zip(lines, titles, strict=True):
        cells = list(line.cells)
        if is_title:
            yield _title(cells[0])
            continue
        title, _, rest = cells[0].partition(":")
        if of_words and _cleaned(title) and _cleaned(rest) and "[" not in title:
            yield _title(title.strip())
            cells[0] = _cleaned(rest)
        texts = filter(None, map(_cleaned, re.findall(r"(?:\[[^\]]*\]|\S)+", cells[0]))) if are_runs else cells
        yield from _from_cells(list(texts))
    yield from _unused(numbers, tr("Has no letters")) + unused


def _is_run(line: Line) -> bool:
    return line.words > 2 and all(word[0].isalpha() for word in line.cells[0].split())


def _from_cells(cells: list[str]) -> Iterator[Found]:
    """Those of one line. IPA after a word gives its sounds."""
    if len(cells) == 1 and (pair := re.fullmatch(r"(\w+) (/[^/]{2,}/)", cells[0])):
        cells = list(pair.groups())
    if len(cells) == 2 and _TRANSCRIPTION.fullmatch(cells[1]) and not _TRANSCRIPTION.fullmatch(cells[0]):
        yield from _with_sounds(*cells)
    else:
        yield from (_title(text) if is_plainly_a_title(text) else Found(text) for text in cells)


def _rows_of_text(table: TextTable, of_words: bool) -> list[tuple[int, list[str]]]:
    lines = ((number, line) for number, line in enumerate(table.text, 1) if not line.startswith("```"))
    return [(number, re.split(r"[\t,;|]" if of_words else r"\t", line)) for number, line in lines]


def _rows_of_sheet(table: TextTable, of_words: bool) -> tuple[list[tuple[int, list[str]]], list[Found]]:
    """A spreadsheet without a header, and its columns of numbers, sounds and positions, which are not used."""
    if (
        not of_words
        and table.separator == ","
        and any(re.search(r", \w", line) and '"' not in line for line in table.text)
    ):
        return [(number, [line]) for number, line in enumerate(table.text, 1)], []
    rows = list(table.rows())
    width = max((len(cells) for _, cells in rows), default=0)
    worded = {index for _, cells in rows for index, cell in enumerate(cells) if not _is_label(cell)}
    if width == 1 or len(rows) == 1:
        return rows, []
    if len(worded) > 1:
        raise InputError(
            "has several columns of text and no heading. Write “word” above each column of items.", file=table.path
        )
    others = (cell for _, cells in rows for index, cell in enumerate(cells) if index not in worded)
    kept = [(number, [cell for index, cell in enumerate(cells) if index in worded]) for number, cells in rows]
    return kept, _unused(others, tr("Columns of numbers, sounds and positions are not used"))


def _is_label(cell: str) -> bool:
    name = column_name(cell)
    if not _cleaned(cell) or PLACES.fullmatch(name) or name in tuple(Level):
        return True
    try:
        return bool(parse_phone(cell))
    except InputError:
        return False


def _visible(cell: str) -> str:
    shown = "".join(sign for sign in " ".join(cell.split()) if unicodedata.category(sign)[0] != "C")
    return unicodedata.normalize("NFC", shown).strip()


def _cleaned(cell: str) -> str:
    """An item without its bullet, number or quotes; empty if it has no letters."""
    text = _visible(cell).replace("**", "").strip()
    if marker := _MARKER.match(text):
        text = text[marker.end() :]
    if len(text) > 1 and text[0] in '"“' and text[-1] in '"”' and not re.search('["“”]', text[1:-1]):
        text = text[1:-1].strip()
    return text if any(map(str.isalpha, text)) else ""
