"""The vowel chart on Hillenbrand's test speakers. Prints the figures of docs/accuracy.md."""

import csv
from collections import defaultdict

import numpy as np

from articulens.audio.files import read_audio
from articulens.practice.vowels import WINDOW, formants, places, size_from, usual_size
from tests.benchmarks.learners import SPLIT
from tests.benchmarks.timing import DATA


def tokens(part):
    """By speaker: each vowel, five windows round its steady point, and its measured formants."""
    with SPLIT.with_name("hillenbrand_split.tsv").open() as split, (DATA / "hillenbrand/tokens.tsv").open() as table:
        chosen = {row["speaker"] for row in csv.DictReader(split, delimiter="\t") if row["part"] == part}
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["name"][:3] in chosen]
    found = defaultdict(dict)
    for row in rows:
        if row["vowel"] == row["heard_as"] and row["vowel"] in places() and float(row["F2"] or 0):
            audio = read_audio(next((DATA / "hillenbrand" / row["name"][:3]).glob(f"{row['name']}.[!t]*")))
            middle = round(16 * float(row["steady_ms"]))
            windows = [audio[at : at + WINDOW] for at in range(max(middle - WINDOW, 0), middle + 160, 160)]
            found[row["name"][:3]][row["vowel"]] = windows, np.log([float(row["F1"]), float(row["F2"])])
    return found


def dot(windows, size):
    return np.median([found for window in windows if (found := formants(window, size)) is not None], axis=0)


def main():
    errors, nearest = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for name, own in tokens("test").items():
        group = "children" if name[0] in "bg" else "adults"
        for vowel, (windows, measured) in own.items():
            others = {other: found[2] for other, (found, _) in own.items() if other != vowel}
            size = usual_size([s for other, window in others.items() if (s := size_from(window, other)) is not None])
            centre = np.median([dot([window], size) - places()[other] for other, window in others.items()], axis=0)
            errors[group].append(abs(np.exp(dot(windows, size) - measured) - 1))
            points = {"as it is": dot(windows, 0), "scaled": dot(windows, size) - size}
            for way, point in (points | {"centred": dot(windows, size) - centre}).items():
                nearest[group][way].append(min(places(), key=lambda v: np.hypot(*(places()[v] - point))) == vowel)
    for group, found in errors.items():
        shares = ", ".join(f"{way} {np.mean(hits):.0%}" for way, hits in nearest[group].items())
        print(f"{group}, {len(found)} vowels: F1, F2 off by {np.median(found, axis=0).round(3)}; nearest: {shares}")


if __name__ == "__main__":
    main()
