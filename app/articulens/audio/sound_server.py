"""What PulseAudio or PipeWire has put behind ALSA's names, as far as `pactl` tells. Without it, nothing is known."""

import contextlib
import os
import re
import subprocess
import threading


def default_microphone() -> str:
    return _ask("get-default-source").strip()


class SourceWatch:
    """Notices when the server moves this process's recording to another microphone, which it does unasked."""

    def __init__(self) -> None:
        self.moved = False
        self._events: subprocess.Popen[str] | None = None
        with contextlib.suppress(OSError):
            self._events = _start("subscribe")
            threading.Thread(target=self._watch, args=(self._events,), name="microphone watch", daemon=True).start()

    def close(self) -> None:
        if self._events:
            self._events.kill()

    def _watch(self, events: subprocess.Popen[str]) -> None:
        with events:
            sources = _own_sources()
            for event in events.stdout or ():
                if "'change' on source-output" in event or "'remove' on source " in event:
                    sources |= _own_sources()
                    self.moved = len(sources) > 1


def _own_sources() -> set[str]:
    """The number of the source from which this process's newest stream records."""
    streams = _ask("list", "source-outputs").split("Source Output #")
    own = [stream for stream in streams if f'application.process.id = "{os.getpid()}"' in stream]
    return set(re.findall(r"^\s*Source: (\d+)", own[-1], re.MULTILINE)) if own else set()


def _start(*arguments: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        ["pactl", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"LC_ALL": "C"},
        encoding="utf-8",
        errors="replace",
    )


def _ask(*arguments: str) -> str:
    try:
        with _start(*arguments) as process:
            try:
                return process.communicate(timeout=1)[0]
            finally:
                process.kill()
    except (OSError, subprocess.TimeoutExpired):
        return ""
