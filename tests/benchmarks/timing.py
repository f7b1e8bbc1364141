"""What every speed benchmark shares."""

import os
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

DATA = Path(os.environ.get("ARTICULENS_TEST_DATA") or Path(__file__).parents[3] / "shared/data")


@dataclass(frozen=True)
class Timing:
    """One row of the speed table. `interface` is window, command line or library."""

    job: str
    interface: str
    size: str
    seconds: float
    note: str = ""

    def __str__(self):
        return f"| {self.job} | {self.interface} | {self.size} | {shown(self.seconds)} | {self.note} |"


def shown(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def median_seconds(job, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)
