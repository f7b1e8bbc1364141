"""The one family of exceptions that the library and the app raise on bad input."""

from cgmr_core.messages import tr


class InputError(Exception):
    """Something that the caller or user can put right. The message names the cause and says what to do.

    `cause` and `values` are as for `tr`, and `file` is what the message is about, if that is known.
    """

    def __init__(self, cause: str, *values: object, file: object = None) -> None:
        self.cause, self.file = tr(cause, *values), None if file is None else str(file)
        super().__init__(self.cause if file is None else f"{file}: {self.cause}")

    def about(self, file: object) -> "InputError":
        """This error, naming `file` unless it names another."""
        return self if self.file else InputError(self.cause, file=file)

    @property
    def sentence(self) -> str:
        """The message as it stands alone."""
        return str(self) if self.file else self.cause[:1].upper() + self.cause[1:]
