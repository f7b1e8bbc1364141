"""`articulens say`."""

from pathlib import Path
from typing import Annotated

import typer

from cgmr_core.messages import tr


def say(
    text: str,
    out: Annotated[Path, typer.Option("--out", metavar="FILE.wav")],
    voice: Annotated[str, typer.Option(metavar="NAME", help="af_heart or woman; am_michael or man.")] = "af_heart",
    slow: Annotated[bool, typer.Option("--slow", help="Read slowly.")] = False,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Take the model from this folder, in place of its download.")
    ] = None,
) -> None:
    """Say a text in the synthetic model voice, which is downloaded when it is first needed."""
    from articulens.audio.files import write_audio
    from articulens.cli.results import Results
    from articulens.language.choices import open_words
    from articulens.language.syllables import respelt
    from articulens.packs.catalogue import open_pack
    from articulens.takes.tracks import find_prompt
    from articulens.voice import download
    from articulens.voice.kokoro import VOICES
    from articulens.voice.speaking import Voice

    names = dict(zip((*VOICES, "woman", "man"), VOICES * 2, strict=True))
    if voice.lower() not in names:
        raise typer.BadParameter(tr("“{0}” is not one of {1}.", voice, ", ".join(names)), param_hint="--voice")
    if out.suffix.lower() not in (".wav", ".flac"):
        raise typer.BadParameter(tr("the name must end in .wav or .flac."), param_hint="--out")
    pack, speaker = open_pack(), Voice(names[voice.lower()], slow)
    pack.words(text)
    for word in open_words(text):
        how = (
            tr("“{0}” is not in the dictionary, and was guessed to sound like {1}.")
            if word.is_guess
            else tr("“{0}” is read as {1}.")
        )
        typer.echo(how.format(word.spelling, respelt(word.ways[0])))
    if speaker.is_the_packs and (prompt := find_prompt(pack, text)):
        audio = pack.audio(prompt)
    else:
        if not download.is_installed():
            fetching = tr("Fetching the model voice, {0} MB, from {1}. This is done once.")
            typer.echo(fetching.format(download.MEGABYTES, model or download.hub()))
            download.install(model)
        audio = speaker.say(text)
    with Results(out.parent).writing() as folder:
        write_audio(folder / out.name, audio)
    typer.echo(tr("Saved {0}, in the synthetic voice {1}.", out, speaker.name))
