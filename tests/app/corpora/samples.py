"""Made-up movement, saved in every format from the formats' descriptions."""

import numpy as np
import scipy.io
import soundfile

from cgmr_core.channels import COILS

PLACES = np.array([(-15, -6), (-32, 1), (-47, -1), (-3, -24), (10, 5), (8, -20)], float)


def movement(times, seed=0):
    """(times, 6 coils, 2) in the project's coordinates: slow waves, different for every channel."""
    random = np.random.default_rng(seed)
    hertz, phase = random.integers(2, 7, (6, 2)), random.uniform(0, 6, (6, 2))
    return PLACES + 3 * np.sin(2 * np.pi * hertz * times[:, None, None] + phase)


def sound(seconds, seed=0):
    """A buzz, between 0.4 s of silence at each end."""
    times = np.arange(int(seconds * 16_000)) / 16_000
    buzz = np.sin(2 * np.pi * 220 * times) + np.random.default_rng(seed).normal(0, 0.3, len(times))
    return 0.2 * buzz * ((times > 0.4) & (times < seconds - 0.4))


def save_sound(path, seconds=2, seed=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, sound(seconds, seed), 16_000)


def save_csv(path, times, positions):
    table = np.column_stack([times, positions.reshape(len(times), -1)])
    header = ",".join(["time", *COILS[: table.shape[1] - 1]])
    np.savetxt(path, table, "%.4f", ",", header=header, comments="")


def save_mview(path, times, positions, *, compressed=True, audio=None):
    """As USC-TIMIT is described: sound first, then n × 3 for each sensor in no fixed order."""
    entries = [("AUDIO", 16_000.0, (sound(times[-1] + times[1]) if audio is None else audio)[:, None])]
    for coil, name in [(4, "UL"), (5, "LL"), (3, "JAW"), (2, "TD"), (1, "TB"), (0, "TT")]:
        entries.append((name, 1 / times[1], np.insert(positions[:, coil], 2, 0.5 + coil / 10, axis=1)))
    struct = np.array(entries, [("NAME", "O"), ("SRATE", "O"), ("SIGNAL", "O")])
    scipy.io.savemat(path, {"sweep": struct}, do_compression=compressed)


def save_carstens(path, times, positions):
    values = np.zeros((len(times), 8, 7), "<f4")
    values[:, :6, [0, 2]], values[:, :6, 1] = positions, 1.5
    header = f"AG50xDATA_V003\n00000128\nNumberOfChannels=8\nSamplingFrequencyHz={1 / times[1]:.0f}\n"
    path.write_bytes(header.encode().ljust(128, b"\0") + values.tobytes())


def save_ndi(path, times, positions):
    """x is down and y is back here."""
    header = "Time[s]\tMeasId\tWavId" + "".join(
        f"\tSensor {n} Id\tSensor {n} Status\tX[mm]\tY[mm]\tZ[mm]\tQ0\tQx\tQy\tQz" for n in range(1, 7)
    )
    rows = [
        f"{time:.4f}\t1\t1" + "".join(f"\t0\t63\t{-y:.3f}\t{-x:.3f}\t4\t1\t0\t0\t0" for x, y in coils)
        for time, coils in zip(times, positions, strict=True)
    ]
    path.write_text("\n".join([header, *rows]))


def _save_est(path, times, names, values, order):
    lines = ["EST_File Track", "DataType binary", f"ByteOrder {'01' if order == '<' else '10'}"]
    lines += [f"NumFrames {len(times)}", f"NumChannels {len(names)}", "BreaksPresent true"]
    lines += [f"Channel_{index} {name} " for index, name in enumerate(names)]
    body = np.column_stack([times, np.ones(len(times)), values]).astype(f"{order}f4").tobytes()
    path.write_bytes("\n".join([*lines, "EST_Header_End\n"]).encode() + body)


def save_mocha(path, times, positions):
    """Hundredths of a millimetre, x toward the throat."""
    coils = ("tt", "tb", "td", "li", "ul", "ll", "v")[: positions.shape[1]]
    names = [f"{coil}_{axis}" for axis in "xy" for coil in coils]
    _save_est(path, times, names, np.hstack([-100 * positions[..., 0], 100 * positions[..., 1]]), "<")


def save_mngu0(path, times, positions):
    """Centimetres, y toward the throat and z up, with each coil's orientation too."""
    coils = ("T1", "T2", "T3", "jaw", "upperlip", "lowerlip")
    names = [f"{coil}_{value}" for coil in coils for value in ("px", "py", "pz", "ox", "oy", "oz", "rms")]
    values = np.full((len(times), 6, 7), 0.2)
    values[..., 1:3] = positions * (-0.1, 0.1)
    _save_est(path, times, names, values.reshape(len(times), -1), ">")


def save_microbeam(path, times, positions):
    pellets = positions[:, [4, 5, 0, 1, 1, 2, 3, 3]].reshape(len(times), -1)
    np.savetxt(path, np.column_stack([times * 1e6, pellets * 1000]), "%.0f", "\t")


def save_pb2007(path, times, positions, lips=(4, 5)):
    values = (positions[:, [3, 0, 1, 2, *lips]] * (-0.1, 0.1)).transpose(0, 2, 1).reshape(len(times), -1)
    rows = (" # " + " ".join(f"{value:.4f}" for value in row) + " \n" for row in values)
    path.write_text("# made up for a test\nrate 100\n" + "".join(rows))


def textgrid(tiers, seconds):
    """Praat's short format, from {name: [(start, end, label), ...]}."""
    text = f'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n{seconds}\n<exists>\n{len(tiers)}\n'
    for name, intervals in tiers.items():
        text += f'"IntervalTier"\n"{name}"\n0\n{seconds}\n{len(intervals)}\n'
        text += "".join(f'{start}\n{end}\n"{label}"\n' for start, end, label in intervals)
    return text


def save_corpus(folder, save=save_csv, suffix=".csv", *, rate=100, count=4, seconds=2, change=None):
    """Recordings take0, take1 and so on. `change(number, positions)` may spoil the movement in place."""
    times = np.arange(int(seconds * rate)) / rate
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        positions = movement(times, number)
        if change:
            change(number, positions)
        if suffix != ".mat":
            save_sound(folder / f"take{number}.wav", seconds, number)
        save(folder / f"take{number}{suffix}", times, positions)
    return folder
