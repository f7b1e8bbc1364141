"""Numbers in English words. Each function gives the good readings of what was written, the usual one first."""

import re

_MOST_DIGITS = 15
_MONTHS = "january february march april may june july august september october november december"
MONTHS = tuple(_MONTHS.split())
# fmt: off
_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ODD_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth",
    "twelve": "twelfth",
}
# fmt: on
CURRENCIES = {
    "$": ("dollar", "dollars", "cent", "cents"),
    "€": ("euro", "euros", "cent", "cents"),
    "£": ("pound", "pounds", "penny", "pence"),
    "¥": ("yen", "yen", "", ""),
}


def _words(number: int, and_word: str = "") -> str:
    """`and_word` comes after each hundred, and before a last part of less than a hundred."""
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10 - 2] + f"-{_SMALL[number % 10]}" * (number % 10 > 0)
    size, name = next(scale for scale in _SCALES if scale[0] <= number)
    count, rest = divmod(number, size)
    parts = (_words(count, and_word), name, and_word * (0 < rest < 100), _words(rest, and_word) * (rest > 0))
    return " ".join(filter(None, parts))


def _nth(said: str) -> str:
    return re.sub("[a-z]+$", lambda last: _ODD_ORDINALS.get(last[0]) or re.sub("y$", "ie", last[0]) + "th", said)


def one_by_one(digits: str) -> list[str]:
    return [" ".join(_words(int(digit)) if int(digit) else zero for digit in digits) for zero in ("zero", "oh")]


def amount(written: str) -> list[str]:
    """A whole or decimal number, which may have commas."""
    whole, _, decimals = written.replace(",", "").partition(".")
    if len(whole) > _MOST_DIGITS or (len(whole) > 1 and not int(whole[0])):
        wholes = one_by_one(whole)
    else:
        wholes = [_words(int(whole)), _words(int(whole), "and")] if whole else [""]
        wholes += [f"a {said[4:]}" for said in wholes if said.startswith("one ")]
    if not decimals:
        return wholes
    return [
        f"{before} point {after}" for before in (wholes[0], *[""] * (whole == "0")) for after in one_by_one(decimals)
    ]


def number(written: str) -> list[str]:
    """One that stands alone, and so may be a year, a room or a code."""
    if not written.isdecimal() or not 2 < len(written) < 6 or not int(written[0]):
        return amount(written) + ["oh"] * (written == "0")
    value = int(written)
    in_pairs = [_in_pairs(value)] if value < 10_000 and value % 1000 else []
    is_year = 1100 <= value < 2000 or 2010 <= value < 2100
    return [*(in_pairs if is_year else ()), *amount(written), *in_pairs, *one_by_one(written)]


def _in_pairs(value: int) -> str:
    first, last = divmod(value, 100)
    return f"{_words(first)} {'oh ' * (last < 10) + _words(last) if last else 'hundred'}"


def ordinal(digits: str) -> list[str]:
    return [_nth(said) for said in amount(digits)]


def decade(digits: str) -> list[str]:
    said = number(digits)[0] if int(digits) else "aught"
    return [said[:-1] + "ies" if said.endswith("y") else said + "s"]


def fraction(whole: str, top: str, bottom: str) -> list[str]:
    upper, lower = _words(int(top)), _words(int(bottom))
    plain = [f"{upper} {lower}", f"{upper} over {lower}", f"{upper} out of {lower}"]
    if not 0 < int(top) < int(bottom):
        return [f"{whole and _words(int(whole))} {said}" for said in plain]
    names = {2: ["half"], 4: ["quarter", "fourth"]}.get(int(bottom), ordinal(bottom)[:1])
    tops = [upper] if int(top) > 1 else ["a", "one"] if whole else ["one", "a", ""]
    parts = [f"{count} {name}{'s' * (int(top) > 1)}" for name in names for count in tops]
    return [f"{_words(int(whole))} and {part}" for part in parts] if whole else parts + plain


def money(sign: str, written: str, scale: str) -> list[str]:
    """`scale` is a word such as million, or empty."""
    one, more, small, smalls = CURRENCIES[sign]
    whole, _, decimals = written.replace(",", "").partition(".")
    if len(decimals) == 1 and small and not scale:
        return [*money(sign, f"{written}0", ""), *(f"{said} {more}" for said in amount(written))]
    if scale or (decimals and (len(decimals) != 2 or not small)):
        return [f"{said} {scale} {unit}" for unit in (more, one) for said in amount(written)]
    large, cents = int(whole[:_MOST_DIGITS] or 0), int(decimals or 0)
    names, unit = amount(whole or "0") + ["a"] * (large == 1), one if large == 1 else more
    if not cents:
        return [f"{said} {unit}" for said in names] + [f"{names[0]} {one}"]
    change = f"{_words(cents)} {small if cents == 1 else smalls}"
    if not large:
        return [change]
    short = "oh " * (cents < 10) + _words(cents)
    tails = (f"{unit} and {change}", f"{unit} {change}", short, f"{unit} {short}")
    return [f"{said} {tail}" for said in names for tail in tails]


def clock(hours: int, minutes: int, half_of_day: str) -> list[str]:
    """`half_of_day` is a, p or empty."""
    hour, next_hour = (_words((hours + later - 1) % 12 + 1) for later in (0, 1))
    if minutes:
        past = "oh " * (minutes < 10) + _words(minutes)
        named = {15: "quarter", 30: "half", 45: "quarter"}.get(minutes, _words(min(minutes, 60 - minutes)))
        said = [
            f"{_words(hours)} {past}",
            f"{hour} {past}",
            f"{named} to {next_hour}" if minutes > 30 else f"{named} past {hour}",
        ]
    else:
        said = [f"{hour} o'clock", hour][:: -1 if half_of_day else 1] + [f"{_words(hours)} hundred"] * (hours > 12)
    return [each + {"a": " a[EY1] m", "p": " p m", "": ""}[half_of_day] for each in said]


def duration(hours: int, minutes: int, seconds: int) -> list[str]:
    """Three numbers with colons: a time of day to the second, or a length of time."""
    units = {"hour": hours, "minute": minutes, "second": seconds}
    parts = [f"{_words(count)} {unit}{'s' * (count != 1)}" for unit, count in units.items() if count] or ["zero"]
    length = [" ".join([*parts[:-1], *["and"] * (len(parts) > 1), parts[-1]]), " ".join(parts)]
    of_day = [f"{said} and {parts[-1]}" if seconds else said for said in clock(hours, minutes, "")[:2]]
    digits = " ".join("oh " * (index and count < 10) + _words(count) for index, count in enumerate(units.values()))
    return [*of_day[: hours > 0], *length, digits, *of_day]


def date(year: str, month: int, day: int) -> list[str]:
    """The month comes first, as Americans write it, unless that cannot be."""
    orders = [(first, second) for first, second in ((month, day), (day, month)) if 1 <= first <= 12]
    days = [(MONTHS[first - 1], ordinal(str(second))[0]) for first, second in orders]
    said = [form for name, nth in days for form in (f"{name} {nth}", f"the {nth} of {name}")]
    return [f"{each} {when}" for when in number(year)[:2] for each in (*said, f"{_words(month)} {_words(day)}")]


def telephone(groups: list[str]) -> list[str]:
    """Digit by digit, but for a round group such as 800."""
    plain = one_by_one("".join(groups))[::-1]
    rounded = (amount(group)[0] if group.endswith("00") else one_by_one(group)[1] for group in groups)
    return [*plain, " ".join(rounded)]
