"""The server's own refusals, and the HTTP status of every error."""

from flowerpoint.kernel.errors import FlowerpointError, RefusedError
from flowerpoint.table.errors import ForbiddenError, RuleError


class NoSeatError(FlowerpointError):
    """No valid link for this table. It says nothing of whether the table exists."""

    def __init__(self) -> None:
        super().__init__(
            "You have no seat at this table, or your link was replaced. Ask the GM for a link."
        )


class HostKeyError(ForbiddenError):
    """Creating a table here needs the host key."""


class BusyError(FlowerpointError):
    """Past a limit on the rate of requests."""


class StorageError(FlowerpointError):
    """The database could not be read or written."""


_STATUSES = (
    (NoSeatError, 401),
    (ForbiddenError, 403),
    (RefusedError, 409),
    (BusyError, 429),
    (RuleError, 500),
    (StorageError, 503),
)


def status_of(error: FlowerpointError) -> int:
    return next((status for kind, status in _STATUSES if isinstance(error, kind)), 400)
