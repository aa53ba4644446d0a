"""The SQLite database. Each write is one transaction, on disk before it returns."""

import sqlite3
import zlib
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from slapbox.records.evening import When, right_now
from slapbox.table.choices import Choices
from slapbox.table.game import Record
from slapbox.table.scene import Panel

FILE = "records.db"
MAX_MATCHES = 20_000
LARGEST = 2**63 - 1  # of SQLite's integers
ALL_TIME = 0  # in place of an evening's number

# One step for each schema version. Released steps never change: append another.
MIGRATIONS = (
    """
    CREATE TABLE matches (
        number INTEGER PRIMARY KEY, key TEXT UNIQUE, date REAL,
        over INTEGER, preset TEXT, players TEXT, winner TEXT, record BLOB);
    CREATE TABLE totals (
        evening INTEGER, name TEXT, matches INTEGER, wins INTEGER, piles INTEGER,
        best_ms INTEGER, PRIMARY KEY (evening, name));
    CREATE TABLE evening (number INTEGER, latest TEXT);
    CREATE TABLE menu (edition INTEGER, choices TEXT);
    """,
)


class TooNew(sqlite3.Error):
    pass


class Total(NamedTuple):
    name: str
    matches: int
    wins: int
    piles: int
    best_ms: int | None


class Listed(NamedTuple):
    number: int
    date: float | None
    preset: str
    players: str
    winner: str | None


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside(directory: Path) -> Path:
    names = (directory / f"damaged-{number}.db" for number in count(1))
    aside = next(name for name in names if not name.exists())
    for suffix in ("-journal", ""):
        if (file := directory / f"{FILE}{suffix}").exists():
            file.rename(f"{aside}{suffix}")
    return aside


class Store:
    def __init__(self, directory: Path, when: Callable[[], When] = right_now) -> None:
        self._when = when
        # Opened by the main thread, then used by one worker alone.
        self.db = sqlite3.connect(directory / FILE, timeout=2, check_same_thread=False)
        try:
            self.db.execute("PRAGMA synchronous = EXTRA")
            self.db.execute("PRAGMA cache_size = -128")  # KB; or old matches linger in memory
            (version,) = self.db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise TooNew("the records are from a newer slapbox")
            for number, step in enumerate(MIGRATIONS[version:], version + 1):
                self.db.executescript(f"BEGIN; {step} PRAGMA user_version = {number}; COMMIT;")
        except sqlite3.Error:
            self.db.close()
            raise

    def close(self) -> None:
        self.db.close()

    def prove_writable(self) -> None:
        self.db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def save(self, encoded: bytes) -> None:
        """Store a match, or how far it has got. It counts toward the totals once it is over."""
        record, when = msgspec.json.decode(encoded, type=Record), self._when()
        names = {seat: p.name + " (bot)" * p.bot for seat, p in record.players.items()}
        with self.db:
            known = self.db.execute(
                "SELECT over FROM matches WHERE key = ?", [record.key]
            ).fetchone()
            given_up = record.over and not record.winner
            evening, going_on = self._tonight(when, resumed=bool(known) and not given_up)
            self.db.execute(
                """INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO
                UPDATE SET over = excluded.over,
                winner = excluded.winner, record = excluded.record""",
                (
                    record.key,
                    when.date if when.trusted else None,
                    record.over,
                    record.choices.preset,
                    ", ".join(names.values()),
                    names.get(record.winner or 0),
                    zlib.compress(encoded),
                ),
            )
            self.db.execute("DELETE FROM totals WHERE evening NOT IN (?, ?)", (ALL_TIME, evening))
            self.db.execute("DELETE FROM evening")
            latest = msgspec.json.encode(when).decode()
            self.db.execute("INSERT INTO evening VALUES (?, ?)", (evening, latest))
            if record.over:
                left_over = given_up and not going_on  # from some earlier evening
                evenings = (ALL_TIME,) if left_over else (ALL_TIME, evening)
                self._add_to_totals(record, evenings, again=bool(known and known[0]))
            self.db.execute(
                "DELETE FROM matches WHERE number <= (SELECT max(number) FROM matches) - ?",
                [MAX_MATCHES],
            )

    def match(self, number: int) -> Record | None:
        query = "SELECT record FROM matches WHERE number = ?"
        row = self.db.execute(query, [min(number, LARGEST)]).fetchone()
        try:
            return msgspec.json.decode(zlib.decompress(row[0]), type=Record) if row else None
        except (zlib.error, msgspec.DecodeError) as error:
            raise sqlite3.DataError(f"match {number} is damaged") from error

    def unfinished(self) -> Record | None:
        """The last match, if it was cut short."""
        query = "SELECT number, over FROM matches ORDER BY number DESC LIMIT 1"
        number, over = self.db.execute(query).fetchone() or (0, True)
        try:
            return None if over else self.match(number)
        except sqlite3.DataError:
            return None

    def newest(self, limit: int) -> list[Listed]:
        query = "SELECT number, date, preset, players, winner FROM matches ORDER BY 1 DESC LIMIT ?"
        return [Listed(*row) for row in self.db.execute(query, [min(limit, LARGEST)])]

    def totals(self) -> dict[str, list[Total]]:
        query = """SELECT name, matches, wins, piles, best_ms FROM totals WHERE evening = ?
            ORDER BY wins DESC, piles DESC, name"""
        evenings = {"Tonight": self._tonight(self._when())[0], "All time": ALL_TIME}
        return {
            title: [Total(*row) for row in self.db.execute(query, [evening])]
            for title, evening in evenings.items()
        }

    def remembered(self, edition: int) -> Choices | None:
        """The menu's choices, unless the settings file has been edited since."""
        row = self.db.execute("SELECT choices FROM menu WHERE edition = ?", [edition]).fetchone()
        try:
            return msgspec.json.decode(row[0], type=Choices) if row else None
        except msgspec.DecodeError:
            return None

    def remember(self, edition: int, choices: Choices) -> None:
        with self.db:
            self.db.execute("DELETE FROM menu")
            text = msgspec.json.encode(choices).decode()
            self.db.execute("INSERT INTO menu VALUES (?, ?)", (edition, text))

    def forget_other_editions(self, edition: int) -> None:
        """So that undoing an edit does not bring old menu choices back."""
        with self.db:
            self.db.execute("DELETE FROM menu WHERE edition != ?", [edition])

    def _tonight(self, when: When, resumed: bool = False) -> tuple[int, bool]:
        """This evening's number, and whether it has begun already."""
        number, latest = self.db.execute("SELECT * FROM evening").fetchone() or (ALL_TIME, "")
        try:
            going_on = when.same_evening(msgspec.json.decode(latest, type=When), resumed)
        except msgspec.DecodeError:
            going_on = False
        return number + (not going_on), going_on

    def _add_to_totals(self, record: Record, evenings: tuple[int, ...], again: bool) -> None:
        for seat, player in record.players.items():
            if player.bot:
                continue
            standing = record.standing(Panel(seat, player.name))
            # A match is saved once more with its last late slaps, which can only better a time.
            counts = {
                "matches": bool(record.winner),
                "wins": record.winner == seat,
                "piles": standing.piles,
            }
            row = {"name": player.name, "best": standing.best_ms}
            self.db.executemany(
                """INSERT INTO totals VALUES (:evening, :name, :matches, :wins, :piles, :best)
                ON CONFLICT (evening, name) DO UPDATE SET
                matches = matches + :matches, wins = wins + :wins, piles = piles + :piles,
                best_ms = coalesce(min(best_ms, :best), best_ms, :best)""",
                [
                    {"evening": each, **row, **(dict.fromkeys(counts, 0) if again else counts)}
                    for each in evenings
                ],
            )
