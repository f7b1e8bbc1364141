"""A private PulseAudio server with a microphone that tests speak into and a speaker that they listen to."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from cgmr_core.arrays import SAMPLE_RATE

_FORMAT = f"format=float32le rate={SAMPLE_RATE} channels=2"
_MODULES = (
    f"module-null-sink sink_name=mic norewinds=1 {_FORMAT}",
    f"module-null-sink sink_name=spk norewinds=1 {_FORMAT}",
    "module-remap-source master=mic.monitor source_name=microphone",
)
_RAW = ["--raw", "--format=float32le", f"--rate={SAMPLE_RATE}", "--latency-msec=20"]


class VirtualSound:
    """Making one points this process's ALSA and PulseAudio clients at it, so make it before PortAudio starts."""

    def __init__(self):
        # A socket's path must be short, which pytest's folders are not.
        self.folder = Path(tempfile.mkdtemp(prefix="sound-"))
        self._server, self._clients, self._plugs = None, [], 0
        self.plug()
        (self.folder / "client.conf").write_text("autospawn = no\n")
        os.environ.update(
            ALSA_CONFIG_PATH=str(self.folder / "alsa.conf"),
            PULSE_CLIENTCONFIG=str(self.folder / "client.conf"),
            PULSE_COOKIE=str(self.folder / "cookie"),
            PULSE_SERVER=f"unix:{self.folder}/socket",
            PULSE_SOURCE="microphone",
            PULSE_SINK="spk",
        )

    def plug(self, **devices):
        """Have only the default device and these: a name, and the body of its ALSA definition."""
        lines = [f"pcm.{name} {{ {body} }}" for name, body in {**devices, "default": "type pulse"}.items()]
        (self.folder / "draft").write_text("\n".join(lines) + "\n")
        # ALSA reads the file again only if its time, in whole seconds, has changed.
        self._plugs += 1
        os.utime(self.folder / "draft", (self._plugs, self._plugs))
        (self.folder / "draft").replace(self.folder / "alsa.conf")

    def start(self):
        """Start the server, unless it is running."""
        if self._server and self._server.poll() is None:
            self._server.send_signal(signal.SIGCONT)
            return
        socket = self.folder / "socket"
        socket.unlink(missing_ok=True)
        modules = (*_MODULES, f"module-native-protocol-unix auth-anonymous=1 socket={socket}")
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
            + [f"--load={module}" for module in modules],
            env={"PATH": os.environ["PATH"], "HOME": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder)},
            stderr=subprocess.DEVNULL,
        )
        while not socket.exists():
            assert self._server.poll() is None, "pulseaudio did not start"
            time.sleep(0.02)

    def choose_default(self, source):
        """Change the microphone that the server calls its default, as the desktop's settings do."""
        subprocess.run(["pactl", "set-default-source", source], check=True)

    def plug_headset(self):
        """Add a source called headset, which hears what the microphone does. Returns a function that unplugs it."""
        command = ["pactl", "load-module", "module-remap-source", "master=mic.monitor", "source_name=headset"]
        module = subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()
        return lambda: subprocess.check_call(["pactl", "unload-module", module])

    def kill(self):
        if self._server:
            self._server.kill()
            self._server.wait()

    def freeze(self):
        """Until the next `start`."""
        self._server.send_signal(signal.SIGSTOP)

    def say(self, audio):
        """Start speaking 16 kHz `audio`, mono or (samples, 2), into the microphone. Returns the process."""
        with tempfile.TemporaryFile(dir=self.folder) as file:
            file.write(np.asarray(audio, "<f4").tobytes())
            file.seek(0)
            return self._client(["paplay", "-d", "mic", f"--channels={np.ndim(audio)}"], stdin=file)

    def listen(self):
        """Start recording the speaker. Returns a function that gives the 16 kHz samples so far."""
        path = self.folder / f"heard-{time.monotonic_ns()}"
        with path.open("wb") as file:
            process = self._client(["parec", "-d", "spk.monitor", "--channels=1"], stdout=file)
        while not path.stat().st_size:
            assert process.poll() is None, "parec did not start"
            time.sleep(0.01)
        return lambda: np.fromfile(path, "<f4")

    def hush(self):
        """End all speaking and listening."""
        while self._clients:
            self._clients[-1].kill()
            self._clients.pop().wait()

    def close(self):
        self.hush()
        self.kill()
        shutil.rmtree(self.folder)

    def _client(self, command, **streams):
        self._clients.append(subprocess.Popen(command + _RAW, stderr=subprocess.DEVNULL, **streams))
        return self._clients[-1]
