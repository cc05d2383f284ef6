"""The database's format. Migrations are recorded by name: add new ones, and change none."""

from sqlite_utils import Database, Migrations

migrations = Migrations("modbot")

_FIRST_FORMAT = """
create table games (
    id text primary key, file text not null, account text not null, thread text not null,
    delivery text not null, over integer not null default 0
);
create table events (
    game text not null, position integer not null, at text not null, body text not null,
    primary key (game, position)
) without rowid;
create table posts (
    position integer primary key, game text not null, place text not null, id text not null,
    cursor text, body text not null, latest text, deleted integer not null default 0,
    unique (game, place, id)
);
create index posts_in_order on posts (game, place, position);
create table letters (
    position integer primary key, account text not null, id text not null, game text,
    body text not null, heard integer not null, fate text not null, unique (account, id)
);
create index letters_unheard on letters (game) where not heard;
create index letters_by_fate on letters (fate, account);
create table marks (
    scope text not null, name text not null, value text not null, primary key (scope, name)
) without rowid;
create table outbox (
    id integer primary key, game text not null, account text not null,
    revocable integer not null, batch integer not null, reference text not null unique,
    part integer not null, key text, topic text, body text not null, state text not null,
    failures integer not null default 0, not_before text, cursor text, problem text,
    sent text, sent_at text
);
create index outbox_by_state on outbox (game, state);
create index outbox_by_key on outbox (game, key);
create table commands (
    id integer primary key, game text not null, by text not null, text text not null,
    ok integer, answer text
);
create index commands_waiting on commands (id) where answer is null
"""


@migrations()
def first_format(db: Database) -> None:
    # executescript would commit the transaction that makes a migration all or nothing.
    for statement in _FIRST_FORMAT.split(";"):
        db.execute(statement)


@migrations()
def reading_in_steps(db: Database) -> None:
    db.table("findings").create(
        {"position": int, "game": str, "place": str, "id": str, "cursor": str, "body": str},
        pk="position",
    ).create_index(["game", "place", "id"], unique=True)
    db.execute("create index posts_by_number on posts (game, place, cast(id as integer))")
    db.table("commands").add_column("held_from", str)


@migrations()
def merged_mail(db: Database) -> None:
    db.table("outbox").add_column("carrier", int).add_column("doubted", int)
    db.execute("create index outbox_by_carrier on outbox (carrier) where carrier is not null")
