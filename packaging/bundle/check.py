"""Use the Linux bundle as a person would: `PYTHONPATH=. xvfb-run -a python packaging/bundle/check.py`.

It runs each command, then opens the window in Spanish, records a take through the virtual microphone, and runs the
demo, which needs the worker process. Keys are pressed by xdotool. The model voice is downloaded.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from articulens.audio.files import read_audio
from articulens.demo import DEMO, examples
from articulens.places import RESOURCES
from articulens.settings import Settings
from articulens.storage import write_record
from tests.app.virtual_sound import VirtualSound

PROGRAM = Path(__file__).resolve().parents[2] / "dist/articulens/articulens"
SMALL_EVALUATION = ("--methods", "paper", "--minutes", "0.2", "--folds", "2")


def until(condition: Callable[[], object], what: str, attempt: Callable[[], object] = lambda: None) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit(f"The bundle failed to {what}.")
        attempt()
        time.sleep(0.5)
    print(f"The bundle can {what}.")


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True, check=False).stdout.strip()


def use_window(app: subprocess.Popen[bytes], folder: Path, sound: VirtualSound) -> None:
    find = ("search", "--onlyvisible", "--pid", str(app.pid), "--name", "Articulens")
    until(lambda: xdotool(*find), "open its window")
    xdotool("windowfocus", "--sync", xdotool(*find))

    def record() -> None:
        xdotool("key", "ctrl+2", "sleep", "2", "key", "space", "sleep", "2")
        sound.say(read_audio(examples()[0].path)).wait()
        time.sleep(4)

    until(lambda: any(folder.glob("data/guest/**/*.flac")), "record, analyse and keep a take", record)
    for page in "34567890":
        xdotool("key", f"ctrl+{page}", "sleep", "1")
    xdotool("key", "ctrl+1", "sleep", "1", "key", "ctrl+d")
    until(lambda: any(folder.glob("articulens-demo-*/profile.npz")), "adapt to the demo voice in its worker")
    xdotool("sleep", "3", "key", "ctrl+q")
    until(lambda: app.poll() == 0, "quit")
    if (log := folder / "data/errors.log").exists():
        raise SystemExit(log.read_text("utf-8"))


def files_under(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def main() -> None:
    if missing := files_under(RESOURCES) - files_under(PROGRAM.parent / "_internal/articulens/resources"):
        raise SystemExit(f"The bundle lacks {min(missing)}. Build it again.")
    sound = VirtualSound()
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "ARTICULENS_HOME": f"{folder}/data", "TMPDIR": folder, "PYTHONPATH": ""}
        try:
            sound.start()
            for command in (
                ("enrol", "Demo", DEMO / "enrol"),
                ("compare", examples()[0].path, "--text", "2 rabbits", "--profile", "Demo", "--out", "results"),
                ("reference", "build", "Demo", DEMO / "enrol"),
                ("assess", DEMO / "enrol", "--out", "assessment.json"),
                ("say", "It costs $3.50", "--out", "said.wav"),
                ("evaluate", DEMO / "enrol", "--reference", "Demo", "--out", "compared", *SMALL_EVALUATION),
            ):
                subprocess.run([PROGRAM, *command], cwd=folder, env=environment, check=True)
            write_record(Path(folder, "data/settings.json"), Settings(audience="clients", language="es"))
            with subprocess.Popen([PROGRAM], cwd=folder, env=environment) as app:
                try:
                    use_window(app, Path(folder), sound)
                finally:
                    app.kill()
        finally:
            sound.close()


if __name__ == "__main__":
    main()
