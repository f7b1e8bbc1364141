"""This checkout's speed beside an earlier one's, in one run: `python -m tests.benchmarks.against CHECKOUT [JOB...]`.

The earlier checkout needs its own .venv (`bash packaging/setup.sh dev`). Each job of `compared.py` runs in one checkout
and then at once in the other, through that checkout's own benchmark.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.timing import DATA, shown

HERE = Path(__file__).resolve()
JOBS = ("starting", "takes", "mirror", "mirror_load", "long_files", "video", "history", "building")


def timed(checkout, job):
    paths = os.pathsep.join(str(checkout / part) for part in ("app", ".", "packaging"))
    environment = os.environ | {"PYTHONPATH": paths, "ARTICULENS_TEST_DATA": str(DATA), "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [checkout / ".venv/bin/python", "-P", HERE.with_name("compared.py"), job]
    printed = subprocess.run(command, cwd=checkout, env=environment, check=True, stdout=subprocess.PIPE).stdout
    return json.loads(printed.splitlines()[-1])


def main(earlier, jobs):
    print("| Job | Size | Earlier | Now | Ratio | Notes, earlier | Notes, now |\n|---|---|---|---|---|---|---|")
    for job in jobs or JOBS:
        for (_, _, before, old_note), (name, size, now, note) in zip(
            timed(earlier, job), timed(HERE.parents[2], job), strict=True
        ):
            print(f"| {name} | {size} | {shown(before)} | {shown(now)} | {now / before:.2f} | {old_note} | {note} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
