"""Errors on the command line: one line each, and one bad file does not stop the others."""

import typer

from cgmr_core.messages import tr


def complain(message: str) -> None:
    typer.echo(tr("articulens: {0}", " ".join(message.splitlines())), err=True)


class Skipped:
    """Reports each file that a command leaves out, and sets the exit status when the rest are done."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, message: str) -> None:
        self.count += 1
        complain(message)

    def finish(self) -> None:
        raise typer.Exit(1 if self.count else 0)
