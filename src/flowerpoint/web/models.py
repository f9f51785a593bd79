"""The database. Only `store`, `discord_links`, `backups` and `revocations` touch it."""

from django.db import models


class Campaign(models.Model):
    """A table, with what lists need to know of its newest row."""

    id = models.CharField(primary_key=True, max_length=20)
    title = models.TextField()
    game = models.TextField()
    edition = models.TextField()
    seq = models.IntegerField()
    stamp = models.CharField(max_length=32)
    """As in `session.store.Head`."""
    played = models.DateTimeField()
    alarm = models.BigIntegerField(null=True, db_index=True)
    """When its next reminder or deadline is due, in seconds since 1970."""


class LoggedCommand(models.Model):
    """One command. Rows are only appended, and their key is the table's lock."""

    pk = models.CompositePrimaryKey("campaign_id", "seq")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seq = models.IntegerField()
    format = models.IntegerField()
    """The format of saves in which `events` is written."""
    seat = models.CharField(max_length=20)
    command_id = models.CharField(max_length=100)
    command = models.TextField()
    created = models.TextField()
    """The id of what the command made, for the reply to a repeat."""
    events = models.TextField()
    undone = models.BooleanField(default=False)
    """All of a row that ever changes."""

    class Meta:
        db_table = "web_row"
        constraints = (
            models.UniqueConstraint(fields=("campaign", "seat", "command_id"), name="once"),
        )


class Snapshot(models.Model):
    """The whole table after one row, tape included. Kept while undo or redo can reach it."""

    pk = models.CompositePrimaryKey("campaign_id", "seq")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seq = models.IntegerField()
    table = models.TextField()
    content_digest = models.CharField(max_length=64, db_column="shelf")
    """The digest of its `StoredContent`, or empty if it has no packs or prepared fights."""


class StoredContent(models.Model):
    """Packs and prepared fights. They are large and seldom change, so snapshots share them."""

    pk = models.CompositePrimaryKey("campaign_id", "digest")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    digest = models.CharField(max_length=64)
    content = models.TextField()

    class Meta:
        db_table = "web_shelf"


class Picture(models.Model):
    """A picture, once for each table that uses it. Snapshots name it by its digest."""

    pk = models.CompositePrimaryKey("campaign_id", "digest")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    digest = models.CharField(max_length=64)
    data = models.BinaryField()


class Bookmark(models.Model):
    """How far a seat has read its table's log."""

    pk = models.CompositePrimaryKey("campaign_id", "seat")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seat = models.CharField(max_length=20)
    seq = models.IntegerField()


class Link(models.Model):
    """The hash of a token, and the seat that it opens."""

    digest = models.CharField(primary_key=True, max_length=64)
    campaign = models.ForeignKey(Campaign, models.CASCADE)
    seat = models.CharField(max_length=20)
    lock = models.CharField(max_length=32)


class DiscordChannel(models.Model):
    """The channel or thread in which a table is played."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    channel = models.BigIntegerField(db_index=True)
    posted = models.TextField()
    """As in `discord.posted`."""


class DiscordSeat(models.Model):
    """A Discord user's seat. Like a `Link`, it opens only while the seat has this lock."""

    pk = models.CompositePrimaryKey("campaign_id", "member")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    member = models.BigIntegerField(db_index=True)
    seat = models.CharField(max_length=20)
    lock = models.CharField(max_length=32)


class DiscordDraft(models.Model):
    """A form that a seat has opened in Discord."""

    pk = models.CompositePrimaryKey("campaign_id", "seat", "token")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seat = models.CharField(max_length=20)
    token = models.CharField(max_length=20)
    serial = models.IntegerField()
    """Higher for one that was changed later."""
    draft = models.TextField()
    """As in `discord.filling`."""
