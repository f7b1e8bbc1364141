"""Written English as people read it aloud: money, times, dates, units, signs, abbreviations and capitals."""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from articulens.language import numbers
from articulens.language.dictionary import stressed_pronunciations
from articulens.language.sounds import rows_of

MOST_READINGS = 8
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'"))
_AMOUNT = r"(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+"
_MONTH = "|".join(rf"{month[:3].title()}(?:{month[3:]}|\.)?" for month in numbers.MONTHS)
_DAY = r"(?:[12]\d|3[01]|[1-9])"
_HALF_OF_DAY = r"\s?([apAP])\.?[mM]\b"
_SCALE = r"(?:(?i:(k|m|bn?)| (thousand|[mb]illion|trillion))\b)?"
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}


@dataclass(frozen=True)
class _Unit:
    written: str
    one: str
    more: str


@dataclass(frozen=True)
class _Abbreviation:
    written: str
    said: str


def pieces(text: str) -> Iterator[tuple[str, ...]]:
    """`text` in pieces, each with its good readings, the usual one first. What is in brackets is left alone."""
    plain = "".join(map(_as_seen, unicodedata.normalize("NFC", text).translate(_APOSTROPHES)))
    done = 0
    for found in _any_rule().finditer(plain):
        pattern, read = _rules()[int((found.lastgroup or "")[1:])]
        parts = pattern.match(plain, found.start())
        if parts and (readings := read(*parts.groups(""))):
            yield (plain[done : found.start()],)
            yield tuple(dict.fromkeys(" ".join(each.split()) for each in readings))[:MOST_READINGS]
            done = found.end()
    yield (plain[done:],)


@functools.lru_cache(maxsize=1000)
def _as_seen(letter: str) -> str:
    """Nothing for an invisible character, 1/2 for ½, and °C for ℃."""
    if unicodedata.category(letter) == "Cf":
        return ""
    kind, plain = unicodedata.decomposition(letter).partition(" ")[0], unicodedata.normalize("NFKC", letter)
    return (
        f" {plain.replace('⁄', '/')}" if kind == "<fraction>" else plain if kind in ("<compat>", "<wide>") else letter
    )


@functools.cache
def _any_rule() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<r{index}>{pattern.pattern})" for index, (pattern, _) in enumerate(_rules())))


@functools.cache
def _rules() -> list[tuple[re.Pattern[str], Callable[..., list[str]]]]:
    """The first that fits at a place is used, on its groups. One that gives no readings leaves the text as it is."""
    said = {row.written: row.said.split("|") for row in rows_of("abbreviations", _Abbreviation)}
    unit = "|".join(map(re.escape, sorted(_units(), key=len, reverse=True)))
    short = "|".join(
        rf"(?<![\w']){re.escape(written)}(?![\w'\[])" if written[0].isalpha() else re.escape(written)
        for written in said
    )
    rules: dict[str, Callable[..., list[str]]] = {
        r"\[[^\[\]]*\]": list,
        r"\b(\d{4})-(\d\d)-(\d\d)\b": lambda year, month, day: numbers.date(year, int(month), int(day)),
        r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b": lambda month, day, year: numbers.date(year, int(month), int(day)),
        r"((?:\b1[ -])?(?:\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}|\b\d{3}-(?!\d000)\d{4})\b": _telephone,
        rf"([$€£¥])\s?({_AMOUNT})(?:\s?[-–]\s?[$€£¥]?({_AMOUNT}))?{_SCALE}": _money,
        rf"({_AMOUNT})[ \xa0]?([$€£¥])(?!\s?\.?\d)": lambda written, sign: numbers.money(sign, written, ""),
        r"\b([01]?\d|2[0-4]):([0-5]\d):([0-5]\d)\b": lambda *parts: numbers.duration(*map(int, parts)),
        rf"\b([01]?\d|2[0-4]):([0-5]\d)(?!\d)(?:{_HALF_OF_DAY})?": _clock,
        rf"\b(1[0-2]|[1-9])(?:\.([0-5]\d))?{_HALF_OF_DAY}": _clock,
        rf"\b({_MONTH}) ({_DAY})\b(?![:.,]?\d)": _day_of_month,
        rf"\b({_DAY}) ({_MONTH})(?!\w)": _day_before_month,
        r"\b(\d{3}0|\d0)'?[sS]\b": numbers.decade,
        r"\b(\d[\d,]{0,14})(?i:st|nd|rd|th|ˢᵗ|ⁿᵈ|ʳᵈ|ᵗʰ)\b": numbers.ordinal,
        r"\b(\d{0,3}1(?= st)|\d{0,3}2(?= nd)|\d{0,3}3(?= rd)|\d{1,4}(?= th)) \w\w\b(?![.'])": numbers.ordinal,
        r"\b(?:(\d{1,6}) +)?(\d{1,4})/(\d{1,4})\b": numbers.fraction,
        r"(?:#|\bNo\. ?)(?=\d)": lambda: ["number"],
        r"(?<![^\s(])[-−](?=\.?\d)": lambda: ["minus", "negative"],
        r"(?<=\d)\s?[-–]\s?(?=\d)": lambda: ["to", "through", "", "minus"],
        rf"({_AMOUNT})[ \xa0]?({unit})(?![\w'])": _with_unit,
        rf"({_AMOUNT})": numbers.number,
        rf"({short})(?:\.(?= \w))?": said.__getitem__,
        r"(?<![\w'])((?:[A-Z]\.){2,6}|[A-Z]{2,6}(?![\w'\[]))": _capitals,
    }
    return [(re.compile(pattern), read) for pattern, read in rules.items()]


@functools.cache
def _units() -> dict[str, _Unit]:
    return {row.written: row for row in rows_of("units", _Unit)}


def _telephone(written: str) -> list[str]:
    return numbers.telephone(re.findall(r"\d+", written))


def _money(sign: str, written: str, up_to: str, letter: str, scale: str) -> list[str]:
    said = numbers.money(sign, up_to or written, _SCALES.get(letter.lower(), scale.lower()))
    lowest = (numbers.amount(written)[0], numbers.money(sign, written, "")[0])
    return [f"{low} to {high}" for low in lowest for high in said] if up_to else said


def _clock(hours: str, minutes: str, half_of_day: str) -> list[str]:
    return numbers.clock(int(hours), int(minutes or 0), half_of_day.lower())


def _month(written: str) -> str:
    return next(month for month in numbers.MONTHS if month.startswith(written[:3].lower()))


def _day_of_month(month: str, day: str) -> list[str]:
    nth = numbers.ordinal(day)[0]
    return [f"{_month(month)} {said}" for said in (nth, f"the {nth}", numbers.amount(day)[0])]


def _day_before_month(day: str, month: str) -> list[str]:
    nth = numbers.ordinal(day)[0]
    return [f"{said} {_month(month)}" for said in (f"the {nth} of", f"{nth} of", nth, numbers.amount(day)[0])]


def _with_unit(written: str, name: str) -> list[str]:
    """Before a noun, as in “a 5 km run”, the unit is singular. The scale of a temperature often goes unsaid."""
    unit = _units()[name]
    names = [unit.one] if written == "1" else [unit.more, unit.one]
    names += [names[0].split()[0]] * name.startswith("°")
    return [f"{said} {each}" for each in names for said in dict.fromkeys(numbers.amount(written))]


def _capitals(written: str) -> list[str]:
    """A word that is shouted, or else its letters."""
    letters = " ".join("a[EY1]" if letter == "A" else letter for letter in written.replace(".", ""))
    if "." in written:
        return [letters]
    is_word = stressed_pronunciations(written.lower()) or (len(written) > 3 and re.search("[AEIOU]", written[1:]))
    return [written, letters] if is_word else [letters, written]
