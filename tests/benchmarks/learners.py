"""speechocean's learners, with the corpus experts' score for each phone."""

import csv
import difflib
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.timing import DATA

SPLIT = Path(__file__).parents[2] / "packaging/recipes/network/speechocean_split.tsv"


@dataclass(frozen=True)
class Reading:
    path: Path
    speaker: str
    age: int
    text: str
    phones: list
    scores: list

    def scores_for(self, phones):
        """(index into `phones`, the experts' score from 0 to 2), wherever the two sequences line up."""
        changes = difflib.SequenceMatcher(None, phones, self.phones, autojunk=False).get_opcodes()
        return [(a + i, self.scores[c + i]) for _, a, b, c, d in changes if b - a == d - c for i in range(b - a)]


def readings(part):
    """The readings of the `train`, `tune` or `test` speakers."""
    with SPLIT.open() as split, (DATA / "speechocean/utterances.tsv").open() as table:
        speakers = {row["speaker"] for row in csv.DictReader(split, delimiter="\t") if row["part"] == part}
        return [
            Reading(
                DATA / "speechocean" / row["speaker"] / f"{row['id']}.opus",
                row["speaker"],
                int(row["age"]),
                row["text"],
                row["phones"].split(),
                [float(score) for score in row["phone_scores"].split()],
            )
            for row in csv.DictReader(table, delimiter="\t")
            if row["speaker"] in speakers
        ]
