"""What the Discord bot keeps in the database, and what it needs to know of this server."""

from collections.abc import Set
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Q
from django.utils.crypto import salted_hmac

from flowerpoint.kernel.bosses.firing import DIRECTION
from flowerpoint.session.seat import SeatSession
from flowerpoint.web import auth, service
from flowerpoint.web.database import guarded, writing
from flowerpoint.web.hosting import is_loopback, origin
from flowerpoint.web.models import DiscordChannel, DiscordDraft, DiscordSeat, LoggedCommand

_DRAFTS_KEPT = 20
"""For each seat."""
_COMMANDS_FOUND = 200


@guarded()
def stamps() -> dict[str, str]:
    """The stamp of each table that has a channel."""
    return dict(DiscordChannel.objects.values_list("campaign_id", "campaign__stamp"))


@guarded()
def table_in(channel: int) -> str | None:
    found = DiscordChannel.objects.filter(channel=channel)
    return found.values_list("campaign_id", flat=True).first()


@guarded()
def channel_of(table: str) -> tuple[int, str] | None:
    """A table's channel, and the record of what has been posted there."""
    return DiscordChannel.objects.filter(campaign_id=table).values_list("channel", "posted").first()


@guarded()
def link(table: str, channel: int, posted: str) -> None:
    with writing():
        DiscordChannel.objects.filter(channel=channel).delete()
        DiscordChannel(campaign_id=table, channel=channel, posted=posted).save()


@guarded()
def unlink(table: str, channel: int) -> None:
    with writing():
        DiscordChannel.objects.filter(campaign_id=table, channel=channel).delete()


@guarded()
def record(table: str, channel: int, posted: str) -> None:
    with writing():
        DiscordChannel.objects.filter(campaign_id=table, channel=channel).update(posted=posted)


@guarded()
def seats(table: str) -> dict[int, tuple[str, str]]:
    """Each member's seat and its lock, including those that no longer open."""
    rows = DiscordSeat.objects.filter(campaign_id=table).order_by("member")
    return {row.member: (row.seat, row.lock) for row in rows}


@guarded()
def seat(member: int, session: SeatSession) -> None:
    """Give a member the session's seat, in place of any other at that table."""
    held = {"seat": session.seat.id, "lock": session.seat.lock}
    with writing():
        DiscordSeat.objects.update_or_create(held, campaign_id=session.table_id, member=member)


@guarded()
def tables_of(member: int, seat: str) -> list[tuple[str, str]]:
    """Each table at which a member was given this seat, with the seat's lock."""
    rows = DiscordSeat.objects.filter(member=member, seat=seat)
    return [*rows.values_list("campaign_id", "lock")]


@guarded()
def sender(table: str, seq: int) -> str | None:
    """The seat that sent a command."""
    rows = LoggedCommand.objects.filter(campaign_id=table, seq=seq)
    return next(iter(rows.values_list("seat", flat=True)), None)


@guarded()
def commands_aside(table: str, after: int) -> list[int]:
    """The `seq`s of the newest commands with a line for named seats or a stage direction.

    The database searches, as a seat may have left the whole log unread.
    """
    aside = Q(events__contains='"seats":["') | Q(events__contains=f'"{DIRECTION}"')
    rows = LoggedCommand.objects.filter(aside, campaign_id=table, seq__gt=after)
    return sorted(rows.order_by("-seq").values_list("seq", flat=True)[:_COMMANDS_FOUND])


@guarded()
def draft(session: SeatSession, token: str) -> str | None:
    own = DiscordDraft.objects.filter(campaign_id=session.table_id, seat=session.seat.id)
    return next(iter(own.filter(token=token).values_list("draft", flat=True)), None)


@guarded()
def keep_draft(session: SeatSession, token: str, text: str) -> None:
    """Keep a half-filled form, and drop the seat's that are oldest."""
    table, seat = session.table_id, session.seat.id
    own = DiscordDraft.objects.filter(campaign_id=table, seat=seat)
    with writing():
        kept = [*own.exclude(token=token).order_by("-serial").values_list("serial", flat=True)]
        new = {"draft": text, "serial": kept[0] + 1 if kept else 0}
        DiscordDraft.objects.update_or_create(new, campaign_id=table, seat=seat, token=token)
        own.filter(serial__in=kept[_DRAFTS_KEPT - 1 :]).delete()


def may_create(ids: Set[int], *, manages: bool) -> bool:
    """Whether the host lets a member start tables. `ids` are their own and their roles'."""
    allowed = {"anybody", *map(str, ids), *["managers"] * manages}
    return not allowed.isdisjoint(settings.HOSTING.discord_gms)


def seed(roll: str) -> str:
    """The seed of a roll's dice, which nobody can work out from its buttons."""
    return salted_hmac("discord roll", roll, algorithm="sha256").hexdigest()


def browser_link(session: SeatSession) -> tuple[str, str]:
    """A seat's link, and a warning if it does not work from everywhere."""
    hosting = settings.HOSTING
    address, reach = hosting.public_url or hosting.last_address(), ""
    if not hosting.public_url:
        if hosting.shared and (network := hosting.network_address()):
            address = origin(network, urlsplit(address).port or 80)
        local = is_loopback(urlsplit(address).hostname or "")
        reach = f"It works only on the host's {'computer' if local else 'network'}."
    return auth.link(address, service.token(session)), reach
