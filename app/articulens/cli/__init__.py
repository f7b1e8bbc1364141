"""The command line. Each command imports what it needs when it runs, so that starting is quick."""

import io
import sys

import typer

from articulens.cli import assess, evaluate, reference, speech, voice
from articulens.cli.reporting import complain
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

commands = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
commands.command()(speech.enrol)
commands.command()(speech.invert)
commands.command()(speech.compare)
commands.command()(assess.assess)
commands.command()(voice.say)
commands.command()(evaluate.evaluate)
commands.add_typer(reference.commands, name="reference")


@commands.callback(invoke_without_command=True)
def window(context: typer.Context) -> None:
    """See the tongue, lips and jaw move as you speak. With no command, open the window."""
    from articulens.drafts import clear_abandoned_drafts

    clear_abandoned_drafts()
    if context.invoked_subcommand is None:
        from articulens.views.application import run

        raise typer.Exit(run())


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status: 1 for bad input, 2 for a bad command line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows gives a pipe an encoding that lacks IPA and most of the world's names.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return commands(arguments, prog_name="articulens", standalone_mode=False) or 0
    except typer.TyperException as error:
        complain(tr("{0} See articulens --help.", error.format_message()))
        return 2
    except InputError as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}.")
    except MemoryError:
        complain(tr("there is not enough memory. Close other programs, or use fewer or shorter recordings."))
    return 1
