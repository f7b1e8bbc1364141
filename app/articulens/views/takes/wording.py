"""What the window calls articulators and tracks."""

from PySide6.QtCore import QDateTime, QLocale

from articulens.takes.tracks import Origin, Track
from cgmr_core.messages import tr


def moment(unix_seconds: float) -> str:
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(int(unix_seconds)), tr("d MMM yyyy, HH:mm:ss"))


def part_name(articulator: str) -> str:
    return {
        "tip": tr("Tongue tip"),
        "blade": tr("Mid tongue"),
        "dorsum": tr("Tongue back"),
        "root": tr("Tongue root"),
        "jaw": tr("Jaw"),
        "upper_lip": tr("Upper lip"),
        "lower_lip": tr("Lower lip"),
        "velum": tr("Soft palate"),
    }[articulator]


def channel_name(channel: str) -> str:
    return (tr("{0} height") if channel.endswith("_y") else tr("{0} forward")).format(part_name(channel[:-2]))


def origin_note(track: Track) -> str:
    """What is recorded, synthetic, modelled or estimated in a track."""
    if track.no_verdict:
        return tr("estimated from sound; the words were unclear")
    if track.origin is Origin.VOICE and track.caution:
        return tr("synthetic voice; it may be wrong in: {0}", track.caution)
    return {
        Origin.REFERENCE: f"{track.pack.voice_title}, {track.pack.movement_title}",
        Origin.TEACHER: tr("teacher's voice, modelled articulation"),
        Origin.VOICE: tr("synthetic voice, {0}", track.pack.movement_title),
        Origin.TEXT: tr("no recording, modelled articulation"),
        Origin.NONE: tr("no model of these words"),
        Origin.ADAPTED: tr("estimated from sound"),
        Origin.UNADAPTED: tr("estimated from sound"),
    }[track.origin]
