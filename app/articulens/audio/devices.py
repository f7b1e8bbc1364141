"""Sound devices by name, and the one thread that talks to PortAudio.

PortAudio is not thread-safe, and opening or closing a stream hangs for as long as the sound server is frozen.
So every such call is queued for a daemon thread, and the caller watches the clock instead of waiting.
"""

import contextlib
import functools
import queue
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate, tr

Kind = Literal["input", "output"]
Result = TypeVar("Result")

OPEN_SECONDS = 6.0
"""How long a device may take to start. Bluetooth headsets need a few seconds."""
STALL_SECONDS = 2.0
"""How long a running device may go without a callback."""

IDLE_SECONDS = 20.0
"""After this long without sound, ALSA's devices may have been replugged and renumbered, so they are listed afresh."""
_MME_NAME_LENGTH = 31

_NOUNS = {"input": to_translate("microphone"), "output": to_translate("speaker")}
_FROZEN = to_translate("The computer's sound system is not responding. Wait a moment, or restart it, and try again.")
_open_streams: set["DeviceStream"] = set()

_starting = threading.Lock()


class DeviceError(InputError):
    """A sound device is missing, busy or has stopped."""


@dataclass(frozen=True)
class Devices:
    """The names of the devices that are plugged in."""

    microphones: tuple[str, ...]
    outputs: tuple[str, ...]


def list_devices() -> Devices:
    """Look for devices afresh. This can take seconds, so a window calls it from a thread."""

    def scan() -> Devices:
        _rescan()
        return Devices(tuple(_by_name("input")), tuple(_by_name("output")))

    try:
        return _submit(scan).result(OPEN_SECONDS)
    except TimeoutError:
        raise DeviceError(_FROZEN) from None


def settle(seconds: float) -> bool:
    """Wait for streams to finish closing. False if the sound system is frozen, and would hang a normal exit."""
    try:
        return _submit(lambda: True).result(seconds)
    except TimeoutError:
        return False


class DeviceStream:
    """A callback stream on a named device, opened and closed without making the caller wait."""

    _last_closed = time.monotonic()

    def __init__(self, kind: Kind, name: str, rate: int, buffer_seconds: float) -> None:
        self.rate = rate
        """The rate asked for, or the device's own if it refuses that. Settled before the first callback."""
        self.device = name
        """The device's name, once it is open, even if the default one was asked for."""
        self._kind, self._name, self._latency = kind, name, buffer_seconds
        self._stream: Any = None
        self._ended = False
        self._deadline = time.monotonic() + OPEN_SECONDS
        self._opening = _submit(self._open)

    def check(self) -> None:
        """Raise `DeviceError` if the device did not open, has gone or has stalled."""
        if self._opening.done() and (error := self._opening.exception()):
            raise error if isinstance(error, DeviceError) else DeviceError(_FROZEN) from error.__cause__
        if self._ended:
            raise DeviceError(
                "The {0} stopped working. Check that it is plugged in and try again.", tr(_NOUNS[self._kind])
            )
        if time.monotonic() > self._deadline:
            raise DeviceError(_FROZEN)

    def close(self) -> None:
        if not self._opening.cancel():
            _submit(self._close)

    def _prepare(self) -> None:
        """Get ready for blocks at `self.rate`."""

    def _started(self, through_alsa: bool) -> None:
        """The stream is running."""

    def _exchange(self, block: Any, delay: float) -> None:
        """Copy or fill one block (frames, channels), whose first frame reaches the speaker in `delay` seconds."""
        raise NotImplementedError

    def _callback(self, block: Any, _frames: int, times: Any, _status: Any) -> None:
        self._deadline = time.monotonic() + STALL_SECONDS
        # Host APIs that do not know the delay report zeros, or the present time, and then the stream's latency serves.
        delay = times.outputBufferDacTime - times.currentTime
        self._exchange(block, delay if times.currentTime and delay > 0 else self._latency)

    def _open(self) -> None:
        # Behind ALSA a sound server follows the default device. Elsewhere PortAudio reads it only as it starts.
        if time.monotonic() - DeviceStream._last_closed > IDLE_SECONDS or not _host_api("ALSA"):
            _rescan()
        try:
            self._connect()
        except DeviceError:
            # The device may have been plugged in, or its server restarted, since PortAudio last looked.
            self._close()
            _rescan()
            self._connect()

    def _connect(self) -> None:
        portaudio, noun = _portaudio(), tr(_NOUNS[self._kind])
        device = _find(self._kind, self._name)
        self.device = _name_of(device)
        open_stream = functools.partial(
            portaudio.InputStream if self._kind == "input" else portaudio.OutputStream,
            device=device["index"],
            dtype="float32",
            latency=self._latency,
            callback=self._callback,
            # A dead server raises nothing: this callback is the only sign.
            finished_callback=lambda: setattr(self, "_ended", True),
        )
        own_rate, own_channels = round(device["default_samplerate"]), device[f"max_{self._kind}_channels"]
        try:
            # WASAPI takes nothing but the device's own rate and, where it has more than two, all its channels.
            for rate in (self.rate, own_rate):
                with contextlib.suppress(portaudio.PortAudioError):
                    self._stream, self.rate = open_stream(samplerate=rate, channels=min(2, own_channels)), rate
                    break
            else:
                self._stream, self.rate = open_stream(samplerate=own_rate, channels=own_channels), own_rate
            _open_streams.add(self)
            self._latency = self._stream.latency
            self._prepare()
            self._stream.start()
            self._started(bool(_host_api("ALSA")))
        except portaudio.PortAudioError as error:
            raise DeviceError(
                "The {0} “{1}” could not be opened. Close other programs that use it, or choose another in Settings.",
                noun,
                self.device,
            ) from error

    def _close(self) -> None:
        if self._stream is not None:
            self._stream.close()
            self._stream, DeviceStream._last_closed = None, time.monotonic()
        _open_streams.discard(self)


def _portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise DeviceError(
            "Sound needs the PortAudio library, which is missing. Install it (libportaudio2 on Debian and Ubuntu) "
            "and start Articulens again. Recordings can still be opened from files."
        ) from error
    return sounddevice


def _rescan() -> None:
    """PortAudio lists devices only when it is initialised, and terminating it would close open streams."""
    if not _open_streams:
        portaudio = _portaudio()
        with contextlib.suppress(portaudio.PortAudioError):
            portaudio._terminate()
        portaudio._initialize()


def _host_api(name: str) -> dict[str, Any] | None:
    return next((api for api in _portaudio().query_hostapis() if name in api["name"] and api["devices"]), None)


def _by_name(kind: Kind) -> dict[str, dict[str, Any]]:
    """Windows lists a device once for each host API. WASAPI's entries have whole names and true timestamps."""
    found: dict[str, dict[str, Any]] = {}
    wasapi = _host_api("WASAPI")
    for device in _portaudio().query_devices():
        if device[f"max_{kind}_channels"] and (not wasapi or device["index"] in wasapi["devices"]):
            found.setdefault(_name_of(device), device)
    return found


def _name_of(device: dict[str, Any]) -> str:
    """ALSA ends a name with (hw:card,device), and the card's number changes between runs."""
    return re.sub(r" \(hw:\d+,(\d+)\)$", lambda found: f" ({found[1]})" * (found[1] != "0"), device["name"])


def _find(kind: Kind, name: str) -> dict[str, Any]:
    portaudio, noun, devices = _portaudio(), tr(_NOUNS[kind]), _by_name(kind)
    if name in devices:
        return devices[name]
    if name:
        # Settings may hold a name as MME cuts it.
        for whole, device in devices.items():
            if whole[:_MME_NAME_LENGTH] == name:
                return device
        raise DeviceError("The {0} “{1}” is not plugged in. Plug it in, or choose another in Settings.", noun, name)
    try:
        if (wasapi := _host_api("WASAPI")) and wasapi[f"default_{kind}_device"] >= 0:
            return portaudio.query_devices(wasapi[f"default_{kind}_device"])
        return portaudio.query_devices(kind=kind)
    except (portaudio.PortAudioError, ValueError) as error:
        raise DeviceError("No {0} was found. Plug one in and try again.", noun) from error


def _submit(call: Callable[[], Result]) -> Future[Result]:
    future: Future[Result] = Future()
    with _starting:  # Two first calls at once would start two threads, and PortAudio would abort.
        _calls().put((call, future))
    return future


@functools.cache
def _calls() -> queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]]:
    calls: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()

    def serve() -> None:
        while True:
            call, future = calls.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(call())
                except Exception as error:
                    future.set_exception(error)
            # Waiting for the next call must not keep the last stream, and its sound, alive.
            del call, future

    threading.Thread(target=serve, name="portaudio", daemon=True).start()
    return calls
