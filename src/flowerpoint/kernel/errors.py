"""The errors that people see. Each message names the cause and, where it can, the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager


class FlowerpointError(Exception):
    """The base of every error that Flowerpoint raises on purpose."""


class InputError(FlowerpointError, ValueError):
    """Text, a file or a value that cannot be read."""


class LimitError(InputError):
    """Input past a stated limit of size, nesting or number."""


class RefusedError(FlowerpointError):
    """A readable request that the rules, or the seat that made it, do not allow."""


class ConflictError(RefusedError):
    """A change that would destroy something that its author may not know of.

    `again` holds the fields with which to send the command once more, to go on regardless.
    """

    def __init__(self, message: str, **again: object) -> None:
        super().__init__(message)
        self.again = again


@contextmanager
def within(where: str) -> Iterator[None]:
    """Put `where`, such as a file or a field, before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{where}: {error}") from None
