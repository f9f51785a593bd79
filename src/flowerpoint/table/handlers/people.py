"""Seats, chat and notes. Undo leaves all of these alone."""

from dataclasses import replace

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import excerpt, one_line
from flowerpoint.table import commands, limits
from flowerpoint.table.errors import ForbiddenError
from flowerpoint.table.model import GM_SEAT, Entry, Note, Seat
from flowerpoint.table.work import Work


def say(work: Work, command: commands.Say) -> None:
    if not (text := one_line(command.text)):
        raise InputError("There is nothing to say.")
    if not command.to:
        work.said.append(Entry(work.table.seq, Event("chat", text), work.seat.name))
        return
    to = work.table.seats[GM_SEAT] if command.to == GM_SEAT else player_seat(work, command.to)
    speaker = f"{work.seat.name} to {to.name}"
    work.said.append(Entry(work.table.seq, Event("whisper", text), speaker, (work.seat.id, to.id)))


def write_note(work: Work, command: commands.WriteNote) -> None:
    notes = work.table.notes
    if not command.note:
        if not command.text:
            raise InputError("The note is empty.")
        at_most(len(notes) + 1, limits.NOTES, "notes")
        note = Note(work.fresh_id("note-"), work.seat.id, work.seat.name, text="", shared=False)
    elif (found := notes.get(command.note)) and (work.gm or found.seat == work.seat.id):
        note = found
    else:
        raise ForbiddenError("You have no such note.")
    work.created = note.id
    if command.text:
        notes[note.id] = replace(note, text=command.text, shared=command.shared)
    else:
        del notes[note.id]


def join(work: Work, command: commands.Join) -> None:
    players = sum(seat.role == "player" for seat in work.table.seats.values())
    at_most(players + 1, limits.PLAYERS, "players")
    name = _free_name(work, command.name)
    work.created = work.fresh_id("seat-")
    work.table.seats[work.created] = Seat(work.created, name, "player", work.fresh_id(""))
    work.tell(f"{name} takes a seat.")


def rename_seat(work: Work, command: commands.RenameSeat) -> None:
    name = _free_name(work, command.name)
    work.table.seats[work.seat.id] = replace(work.seat, name=name)
    work.tell(f"{work.seat.name} is now called {name}.")


def revoke_seat(work: Work, command: commands.RevokeSeat) -> None:
    seat = player_seat(work, command.seat)
    del work.table.seats[seat.id]
    work.tell(f"{seat.name} leaves the table.")


def renew_link(work: Work, command: commands.RenewLink) -> None:
    seat = work.table.seats.get(command.seat) or player_seat(work, command.seat)
    work.table.seats[seat.id] = replace(seat, lock=work.fresh_id(""), renewed=True)
    work.tell(f"{seat.name} has a new link. The old one no longer works.", gm_only=True)


def player_seat(work: Work, seat_id: str) -> Seat:
    seat = work.table.seats.get(seat_id)
    if seat is None or seat.role != "player":
        raise InputError(f"No player at this table has the seat {excerpt(seat_id)}.")
    return seat


def _free_name(work: Work, name: str) -> str:
    if not name:
        raise InputError("Give a name.")
    others = (s for s in work.table.seats.values() if s.id != work.seat.id)
    if any((key(seat.name) or seat.name) == (key(name) or name) for seat in others):
        raise InputError(
            f"Somebody here is already called {excerpt(name)}. Choose another name, or, if that "
            "is you, ask the GM for your own link."
        )
    return name
