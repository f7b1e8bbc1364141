"""Put the locked Python packages in .venv, unless they are there: `python packaging/environment.py [dev]`."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
OLDEST, NEWEST = (3, 11), (3, 14)


def prepare(lock: str = "requirements.lock") -> None:
    installed = VENV / f"{lock}.installed"
    wanted = (ROOT / lock).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    if installed.exists() and installed.read_bytes() == wanted:
        return
    needs = "Articulens needs Python {}.{} to {}.{}, and this is {}.{}.".format(*OLDEST, *NEWEST, *sys.version_info)
    print("Installing Python packages into .venv", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        if not OLDEST <= sys.version_info[:2] <= NEWEST:
            sys.exit(needs)
        _run(sys.executable, "-m", "venv", VENV)
    install = (PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--no-deps")
    _run(*install, "--only-binary", ":all:", "--requirement", ROOT / lock)
    _run(*install, "--editable", ROOT)
    installed.write_bytes(wanted)


def _run(*command: object) -> None:
    if subprocess.call([str(part) for part in command], stdout=sys.stderr):
        sys.exit("The installation failed. docs/install.md says what each system needs.")


if __name__ == "__main__":
    prepare("requirements-dev.lock" if sys.argv[1:] == ["dev"] else "requirements.lock")
