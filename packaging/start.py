"""Set up what is missing, then open the app, on macOS or Windows. Arguments go to the articulens command."""

import subprocess
import sys

from environment import PROGRAMS, prepare

if __name__ == "__main__":
    prepare()
    sys.exit(subprocess.call([str(PROGRAMS / "python"), "-m", "articulens", *sys.argv[1:]]))
