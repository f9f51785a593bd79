"""The record of what a channel has been sent, by which an outage skips and doubles nothing."""

from pydantic import BaseModel

BATCHES_KEPT = 2_000
"""As many commands as a hidden enemy is taken out of, and ten times as many as can be undone."""


class Batch(BaseModel):
    """The log between two `seq`s, as the story's posts. It is recorded before they are sent."""

    after: int
    up_to: int
    at: int = 0
    """When it was made. Lines that are much older are posted with their times."""
    posts: list[tuple[int, str]] = []
    """Each message's id, and the mark of its text."""
    sent: bool = False
    settled: bool = False
    """It is all chat, which nothing strikes out or takes back."""


class Posted(BaseModel):
    format: int = 1
    history: str = ""
    """As in `SeatSession.history`. The table's differs once a backup has been restored."""
    seq: int = 0
    """The batches reach this far."""
    batches: list[Batch] = []
    summary: int = 0
    pinned: bool = False
    newest: int = 0
    """No message with a higher id is known to have arrived."""
    called: dict[str, list[str]] = {}
    """The marks of the questions that each awaited seat knows of."""
    called_at: int = 0
    """The `seq` at which `called` was true. Reminders up to it have been given."""

    def go_back(self, seq: int) -> None:
        """Forget all that was told after the `seq` of a restored table, and whom it waits for."""
        self.seq, self.called, self.called_at = min(self.seq, seq), {}, min(self.called_at, seq)
        self.batches = [each for each in self.batches if each.up_to <= seq]

    def add(self, batches: list[Batch]) -> None:
        """Put new batches on record, and forget the old ones that can never be rewritten."""
        kept = [each for each in self.batches if not (each.sent and each.settled)]
        new = [each for each in batches if each.after >= self.seq]
        self.batches = kept[-BATCHES_KEPT:] + new
