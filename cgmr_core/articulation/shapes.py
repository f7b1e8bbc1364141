"""The target of every sound, and how much each articulator matters to it."""

from dataclasses import dataclass

import numpy as np

from cgmr_core.arrays import Floats
from cgmr_core.articulation import tract
from cgmr_core.errors import InputError
from cgmr_core.phones import NASALS, SILENCE, SOUNDS, VOICED_TWIN

# Millimetres. Tongue coils are absolute; a target above the palate makes a firm closure.
#   jaw:    opening from clenched teeth; thrust beyond the hinge's own arc
#   upper:  the upper lip's protrusion and rise
#   lower:  the lower lip's protrusion from the jaw; the gap between the lips (negative: pressed)
#   velum:  0 raised, 1 lowered
#   need:   0 to 9 for tip, blade, dorsum, root / jaw / lip protrusion, lip gap / velum
# The vowels IY IH EH AE AH AA AO UH UW lie three quarters of the way to the means of eight measured Americans (Haskins
# HPRC), whose spread is widened by a fifth for careful speech.
# Lower-case names are variants and the second halves of diphthongs.
_TABLE = """
name        tip          blade        dorsum      root     jaw       upper       lower     velum  need
SIL     -16.0  1.0   -32.0  7.5   -49.0  8.0   -67.0   4.0  0.0    0.0  0.0    0.0  5.0   0.15  3333/3/33/4
IY      -13.5  1.3   -27.9 14.2   -45.6 15.0   -60.0   5.2  0.3   -0.6  0.7   -0.6 10.2   0.00  5776/5/55/5
IH      -15.2  0.6   -30.5  9.2   -47.6  9.5   -65.0   6.2  0.1   -0.4  0.6   -0.4 10.3   0.04  5665/5/45/5
EY      -15.2 -1.6   -30.0  8.6   -47.2 10.0   -65.0   8.2  0.2   -0.7  0.6   -0.7 12.6   0.05  5665/6/55/5
EH      -16.9 -2.3   -32.4  4.5   -49.2  5.6   -68.0   9.2  0.3   -0.7  0.5   -0.6 13.3   0.08  5665/6/55/5
AE      -17.0 -6.1   -32.0  2.4   -49.1  5.3   -71.0  12.2  0.3   -1.1  0.4   -1.1 16.5   0.12  6666/7/56/5
AH      -18.2 -3.4   -34.2  1.6   -51.3  4.4   -71.0   8.0 -0.1    0.2  0.2    0.5 10.4   0.08  5665/6/45/5
AX      -17.0  0.3   -33.0  5.6   -50.0  7.2   -68.0   5.8  0.0    0.1  0.2    0.2  8.8   0.06  4444/4/34/4
AA      -22.1 -5.0   -37.6  1.0   -54.2  3.6   -75.0  11.6 -0.1    0.5  0.0    0.6 13.9   0.12  6777/7/56/5
AO      -24.5 -4.3   -39.2  3.0   -55.5  6.4   -75.0   9.9 -0.1    1.8 -0.6    2.1  9.4   0.08  6777/6/66/5
OW      -22.4 -3.4   -38.0  2.4   -54.8  6.6   -72.0   8.4  0.0    1.8 -0.5    2.1  8.2   0.05  5666/6/66/5
UH      -20.7 -1.2   -35.5  7.0   -52.6  9.8   -69.0   5.9 -0.1    1.5  0.0    1.5  7.7   0.03  5665/5/66/5
UW      -17.6  0.0   -32.2 10.4   -49.3 13.1   -63.0   4.5  0.3    2.6 -0.6    2.6  4.2   0.00  4675/5/77/5
open    -20.0 -5.4   -35.4  1.0   -52.2  3.6   -74.0  11.6  0.0    0.0  0.2    0.0 14.6   0.12  6666/7/56/5
front   -14.6  0.6   -28.8 12.2   -46.2 13.2   -62.0   6.0  0.2   -0.6  0.6   -0.6 10.6   0.02  4665/5/55/5
lax     -15.8 -1.0   -30.5  8.6   -47.6  9.8   -65.0   7.2  0.1   -0.5  0.5   -0.5 11.3   0.04  4665/5/55/5
back    -22.8 -2.0   -38.2  4.6   -54.8  9.6   -70.0   6.2  0.1    2.4 -0.7    2.6  5.4   0.03  4565/5/66/5
ER      -25.0  6.5   -38.0 12.5   -53.0  4.5   -73.0   5.5  0.4    1.3  0.3    1.6  7.5   0.03  7767/5/55/5
AXR     -24.4  6.0   -37.6 11.9   -52.8  4.7   -72.5   5.2  0.4    1.1  0.3    1.4  7.5   0.03  7767/4/45/5
R       -25.0  6.5   -38.0 12.7   -53.0  4.5   -73.0   4.6  0.5    2.0  0.2    2.3  6.0   0.02  7767/5/65/5
curled  -23.0 11.0   -35.5  3.5   -52.5  4.0   -73.0   5.6  0.4    1.8  0.2    2.1  6.8   0.02  8767/5/65/5
W       -23.0 -1.5   -38.5  5.5   -55.0 12.8   -68.0   4.5  0.4    3.8 -1.1    4.0  2.8   0.00  4575/4/88/5
Y       -14.0  2.8   -27.5 15.8   -44.5 15.0   -60.0   3.8  0.1   -0.2  0.5   -0.2  8.0   0.00  5876/4/13/5
L       -13.0 11.2   -32.6  3.2   -51.4  4.6   -69.0   7.2  0.0   -0.1  0.2   -0.3 10.0   0.02  9554/3/13/5
dark    -15.0 11.8   -37.0 -0.6   -57.6  9.0   -77.0   6.8  0.0    0.6 -0.1    0.7  8.6   0.03  7677/3/23/5
HH      -17.0 -1.0   -33.0  6.0   -50.0  7.5   -68.0   7.5  0.0    0.0  0.2    0.0 10.5   0.08  0000/1/01/3
P       -17.5  0.0   -33.0  6.5   -50.0  7.5   -68.0   4.0  0.0    0.3 -2.4    1.3 -2.5   0.00  0000/4/49/8
F       -17.5  0.0   -33.0  6.0   -50.0  7.0   -68.0   3.2 -0.7   -0.5  1.3   -3.4  1.8   0.00  1100/7/89/8
TH       -7.0 -0.5   -26.0  4.5   -45.0  5.0   -67.0   5.8  0.3   -0.2  0.4   -0.4  9.5   0.00  9532/6/14/7
T       -12.5 11.8   -29.5  9.5   -47.0  8.0   -66.0   3.2  0.2    0.0  0.3    0.0  7.5   0.00  9432/6/03/8
dental   -8.0  6.5   -26.5  6.0   -45.5  6.0   -67.0   4.8  0.2   -0.1  0.3   -0.2  8.5   0.00  9432/5/03/8
S       -11.5  5.4   -28.5  6.4   -46.5  5.8   -66.0   1.6  0.9   -0.1  0.6    0.0  6.5   0.00  9643/8/15/8
SH      -17.5  8.8   -30.5 14.6   -47.0 11.2   -64.0   1.9  1.3    2.2  1.4    2.8  8.0   0.00  9753/8/66/8
CH      -16.5 14.8   -30.5 15.4   -47.0 11.6   -64.0   2.0  1.1    2.0  1.2    2.5  7.5   0.00  9754/8/65/8
K       -19.5 -0.5   -34.0 14.0   -50.5 21.5   -65.0   6.0  0.0    0.0  0.2    0.0  9.5   0.00  2593/3/02/8
"""
DIPHTHONGS = {
    "EY": ("EY", "front"),
    "AY": ("open", "lax"),
    "OY": ("AO", "lax"),
    "AW": ("open", "back"),
    "OW": ("OW", "back"),
}
_ORAL_TWIN = {"M": "P", "N": "T", "NG": "K"}
_SHAPED_LIKE = (
    {voiced: voiceless for voiceless, voiced in VOICED_TWIN.items()}
    | _ORAL_TWIN
    | {phone: nucleus for phone, (nucleus, _) in DIPHTHONGS.items()}
)
_NASAL_JAW_DROP = np.zeros(16)
_NASAL_JAW_DROP[6:8] = (-tract.JAW_RETRACTION, -1.0)
"""A nasal has no burst to aim at the teeth, so its jaw is a millimetre lower than its oral twin's."""


@dataclass(frozen=True)
class Shape:
    """Where the articulators aim, and how much each matters (0 to 1): both (16,), in channel order."""

    target: Floats
    need: Floats

    def toward(self, other: "Shape", share: float) -> "Shape":
        return Shape(self.target + share * (other.target - self.target), self.need + share * (other.need - self.need))

    def nasalised(self, opening: float, need: float) -> "Shape":
        velum = tract.RAISED_VELUM + opening * tract.VELUM_TRAVEL
        return Shape(np.concatenate([self.target[:-2], velum]), np.append(self.need[:-2], (need, need)))


def _read_row(numbers: list[str], needs: str) -> Shape:
    *tongue, root, opening, thrust, upper_x, upper_y, lower_x, gap, velum = map(float, numbers)
    jaw = tract.CLENCHED_JAW + np.array([thrust - tract.JAW_RETRACTION * opening, -opening])
    upper = tract.UPPER_LIP + np.array([upper_x, upper_y])
    lower = (jaw[0] + tract.LOWER_LIP_AHEAD_OF_JAW + lower_x, upper[1] - tract.LIPS_TOUCH - gap)
    root_height = -24.0 + 0.35 * tongue[-1]
    target = np.concatenate(
        [tongue, jaw, upper, lower, (root, root_height), tract.RAISED_VELUM + velum * tract.VELUM_TRAVEL]
    )
    digits = np.array([int(digit) for digit in needs.replace("/", "")])
    need = digits[[0, 0, 1, 1, 2, 2, 4, 4, 5, 6, 5, 6, 3, 3, 7, 7]] / 9
    need[4] = min(need[4], 6 / 9)  # A velar closure slides along the palate with its vowel.
    return Shape(target, need)


def _read_table() -> dict[str, Shape]:
    rows = (line.split() for line in _TABLE.strip().splitlines()[1:])
    shapes = {name: _read_row(numbers, needs) for name, *numbers, needs in rows}
    shapes |= {phone: shapes[twin] for phone, twin in _SHAPED_LIKE.items()}
    for phone in NASALS:
        oral = shapes[phone]
        shapes[phone] = Shape(oral.target + _NASAL_JAW_DROP, oral.need).nasalised(1.05, 1.0)
    return shapes


SHAPES = _read_table()


def shape_of(phone: str, *, retroflex: bool = False) -> Shape:
    """The shape that a phone starts with."""
    if phone not in SOUNDS:
        raise InputError("There is no modelled articulation for “{0}”. Use ARPAbet without stress.", phone)
    return SHAPES["curled" if retroflex and phone in ("R", "ER", "AXR") else phone]


def pose(phone: str, *, retroflex: bool = False) -> Floats:
    """The (16,) positions of a held sound: the start of a diphthong, the closure of an affricate."""
    return tract.with_contact(shape_of(phone, retroflex=retroflex).target)


def importance(phone: str) -> Floats:
    """How much each of the 16 channels matters to a sound, from 0 (free) to 1 (it makes the sound)."""
    return shape_of(phone).need.copy()


REST = pose(SILENCE)
"""Ready to speak: lips parted, tongue neutral, velum nearly raised."""
REST.flags.writeable = False
