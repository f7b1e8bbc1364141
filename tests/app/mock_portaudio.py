"""A stand-in for `sounddevice` that behaves as PortAudio does on Windows or macOS, on a clock that the test turns."""

from types import SimpleNamespace

import numpy as np

RATE, BLOCK, LATENCY = 48_000, 480, 0.15
MME, DIRECT_SOUND, WASAPI, WDM_KS = WINDOWS = ("MME", "Windows DirectSound", "Windows WASAPI", "Windows WDM-KS")
MACOS = ("Core Audio",)
_MAPPERS = {MME: "Microsoft Sound Mapper - {}", DIRECT_SOUND: "Primary Sound {} Driver"}


class PortAudioError(Exception):
    pass


class MockPortAudio:
    """`plugged` has each kind's devices as (name, channels), the system's default first. It is read at the start."""

    PortAudioError = PortAudioError

    def __init__(self, apis, **plugged):
        self.apis, self.plugged, self.now, self.streams = apis, plugged, 1000.0, []
        self._initialize()

    def _initialize(self):
        self._devices = []
        for number, api in enumerate(self.apis):
            for kind, plugged in self.plugged.items():
                mapper = [(_MAPPERS[api].format(kind.capitalize()), 2)] if api in _MAPPERS else []
                for name, channels in mapper + plugged:
                    shown = {MME: name[:31], WDM_KS: name.replace("(", "(Wave ")}.get(api, name)
                    counts = {"max_input_channels": 0, "max_output_channels": 0, f"max_{kind}_channels": channels}
                    facts = {"index": len(self._devices), "hostapi": number, "default_samplerate": float(RATE)}
                    self._devices.append({"name": shown, "is_default": name == plugged[0][0], **counts, **facts})

    def _terminate(self):
        assert all(stream.closed for stream in self.streams)

    def query_hostapis(self):
        return [
            {"name": api, "devices": [each["index"] for each in self._devices if each["hostapi"] == number]}
            | {f"default_{kind}_device": self._default(number, kind) for kind in ("input", "output")}
            for number, api in enumerate(self.apis)
        ]

    def query_devices(self, device=None, kind=None):
        if device is None and kind is None:
            return self._devices
        return self._devices[self._default(0, kind) if device is None else device]

    def _default(self, api, kind):
        own = (each for each in self._devices if each["hostapi"] == api and each[f"max_{kind}_channels"])
        return next((each["index"] for each in own if each["is_default"]), -1)

    def InputStream(self, **options):
        return Stream(self, "input", **options)

    def OutputStream(self, **options):
        return Stream(self, "output", **options)


class Stream:
    latency = LATENCY

    def __init__(self, system, kind, *, device, samplerate, channels, callback, finished_callback, **_):
        device = system.query_devices(device)
        self.system, self.name, self.api = system, device["name"], system.apis[device["hostapi"]]
        if self.api == WASAPI and (samplerate, channels) != (RATE, device[f"max_{kind}_channels"]):
            raise PortAudioError("Invalid sample rate or number of channels")
        self.rate, self.channels, self.callback, self.finish = samplerate, channels, callback, finished_callback
        self.blocks, self.closed = [], False
        system.streams.append(self)

    def start(self):
        self.began = self.system.now

    def close(self):
        self.closed = True

    def step(self, samples=None):
        """Exchange one block, and let its time pass."""
        block, now = np.zeros((BLOCK, self.channels), np.float32), self.system.now
        if samples is not None:
            block[:] = samples[:, None]
        heard_at = {DIRECT_SOUND: now, WDM_KS: 0.0}.get(self.api, now + LATENCY)
        self.callback(block, BLOCK, SimpleNamespace(currentTime=now, outputBufferDacTime=heard_at), None)
        self.blocks.append(block)
        self.system.now += BLOCK / self.rate

    @property
    def seconds_heard(self):
        """How much has left the speaker. Closing drops the rest."""
        return max(self.system.now - self.began - LATENCY, 0)
