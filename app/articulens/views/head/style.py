"""How the head looks. No meaning rests on colour alone: ghosts are dashed, and differences ringed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Inks:
    air: str
    airway: str
    border: str
    flesh: str
    line: str
    concha: str
    bone: str
    bone_line: str
    tooth: str
    soft: str
    tongue: str
    tongue_deep: str
    tongue_line: str
    fibre: str
    signal: str
    ghost: str
    difference: str
    text: str


_LIGHT = Inks(
    air="#ffffff",
    airway="#e9f2f9",
    border="#d3d9e0",
    flesh="#efd0ba",
    line="#80584a",
    concha="#e9dfe2",
    bone="#f8eedb",
    bone_line="#cdb59a",
    tooth="#ffffff",
    soft="#e29d96",
    tongue="#dd7f82",
    tongue_deep="#e9b3a8",
    tongue_line="#93383f",
    fibre="#c9666c",
    signal="#0072b2",
    ghost="#123c69",
    difference="#b45f00",
    text="#2b2622",
)
_DARK = Inks(
    air="#14181d",
    airway="#1d2833",
    border="#39414b",
    flesh="#5b4842",
    line="#cfb0a0",
    concha="#33323b",
    bone="#857667",
    bone_line="#a3927f",
    tooth="#f1ece2",
    soft="#9c6462",
    tongue="#c06a70",
    tongue_deep="#7f5250",
    tongue_line="#f4bfc0",
    fibre="#eaa5a5",
    signal="#56b4e9",
    ghost="#bfe3ff",
    difference="#ffc247",
    text="#f4efea",
)


@dataclass(frozen=True)
class HeadStyle:
    """`accent` colours the frame and the tongue's edge, to tell two speakers apart.

    `highlight` points out the part that differs most from the ghost. `lips` adds them as seen from the front.
    """

    labels: bool = False
    facing_left: bool = False
    dark: bool = False
    accent: str | None = None
    ghost_colour: str | None = None
    highlight: bool = True
    lips: bool = False

    @property
    def inks(self) -> Inks:
        return _DARK if self.dark else _LIGHT
