"""Time every feature, and print the table of docs/speed.md: python -m tests.benchmarks [TOPIC...]"""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

TOPICS = (
    "numerics",
    "commands",
    "networks",
    "window",
    "studio",
    "course",
    "endurance",
    "drawing",
    "clinic",
    "files",
    "measured",
    "papers",
)

if len(sys.argv) == 2:
    topic = import_module(f"tests.benchmarks.{sys.argv[1]}")
    rows = topic.run()
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    print(f"### {sys.argv[1].capitalize()}\n\n| Job | Through | Size | Time | Notes |\n|---|---|---|---|---|")
    print(*rows, f"\nPeak memory of the benchmark's own process: {peak / 1e6:.0f} MB.\n", sep="\n", flush=True)
else:
    # Each topic has a process of its own, so that none inherits another's memory or caches.
    for name in sys.argv[1:] or TOPICS:
        subprocess.run([sys.executable, "-m", "tests.benchmarks", name], check=True)
