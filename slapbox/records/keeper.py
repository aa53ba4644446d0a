"""Saves for the table, off its loop. A failing disk costs a line on the screen, never the game."""

import errno
import os
import sqlite3
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from slapbox.records.store import Store, TooNew, Total, is_damage, set_aside
from slapbox.table.choices import Choices, with_same_change
from slapbox.table.game import Record
from slapbox.table.scene import Board, Row
from slapbox.table.table import Table
from slapbox.worker import Crew

T = TypeVar("T")
MAX_WAITING = 200  # matches held in memory until the disk takes them


def boards(totals: dict[str, list[Total]]) -> list[Board]:
    found = []
    for title, people in totals.items():
        rows = []
        if timed := [(person.best_ms, person.name) for person in people if person.best_ms]:
            rows.append(Row("Fastest", f"{min(timed)[0]} ms", min(timed)[1]))
        for label, field in (("Most wins", "wins"), ("Most piles", "piles")):
            best = max(people, key=lambda person: getattr(person, field), default=None)
            if best and getattr(best, field):
                rows.append(Row(label, str(getattr(best, field)), best.name))
        if rows:
            found.append(Board(title, tuple(rows)))
    return found


def _reason(error: Exception) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, TooNew):
        return "newer file"
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) == errno.ENOSPC:
        return "disk full"
    if isinstance(error, OSError) or code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
        return "read-only"
    return "disk error"


class Keeper:
    def __init__(self, directory: Path, edition: int, crew: Crew, fleeting: bool = False) -> None:
        self._directory, self._edition, self._crew = directory, edition, crew
        self._worker = crew.worker("records")
        self._store: Store | None = None
        self._usual_trouble = "Not saving: overlay" if fleeting else ""
        self._trouble = self._usual_trouble
        if fleeting:
            print(f"records: not saving: {directory} is in memory or an overlay", file=sys.stderr)
        self._waiting: dict[str, bytes] = {}
        self._waiting_choices: Choices | None = None
        self.remembered = self._try(lambda store: store.remembered(edition))
        self.unfinished: Record | None = self._try(Store.unfinished)

    def attend(self, table: Table, remember_choices: bool, resumable: bool) -> None:
        self._table, self._choices = table, table.room.choices
        self._remember_choices, self._resumable = remember_choices, resumable
        self._worker.submit(self._begin)

    def collect(self) -> None:
        """Take what the table wants saved. Cheap enough for the loop."""
        room = self._table.room
        while room.unsaved:
            record = room.unsaved.pop(0)
            record.key = record.key or os.urandom(8).hex()
            self._worker.submit(partial(self._save, record.key, msgspec.json.encode(record)))
        if room.choices != self._choices and self._remember_choices:
            self._keep_choices(room.choices)

    def _keep_choices(self, chosen: Choices) -> None:
        """Remember only what the menu changed, and not what a flag set for this run."""
        filed = self._table.room.setup.choices
        self.remembered = with_same_change(self.remembered or filed, self._choices, chosen, filed)
        self._choices = chosen
        self._worker.submit(partial(self._remember, self.remembered))

    def close(self) -> None:
        if not self._resumable:
            self._table.room.quit_game()
        self.collect()
        self._worker.submit(self._write)
        self._worker.submit(self._shut)
        self._worker.finish()

    def _begin(self) -> None:
        self._try(Store.prove_writable)
        if self._remember_choices:
            self._try(lambda store: store.forget_other_editions(self._edition))
        self._report()

    def _save(self, key: str, encoded: bytes) -> None:
        self._waiting[key] = encoded
        if len(self._waiting) > MAX_WAITING:
            del self._waiting[next(iter(self._waiting))]
        self._write()

    def _remember(self, choices: Choices) -> None:
        self._waiting_choices = choices
        self._write()

    def _write(self) -> None:
        def write_all(store: Store) -> None:
            for key, encoded in list(self._waiting.items()):
                store.save(encoded)
                del self._waiting[key]
            if self._waiting_choices:
                store.remember(self._edition, self._waiting_choices)
                self._waiting_choices = None
            if self._trouble.startswith("Not saving"):
                self._trouble = self._usual_trouble

        if self._waiting or self._waiting_choices:
            self._try(write_all)
            self._report()

    def _report(self) -> None:
        found = boards(self._try(Store.totals) or {})
        self._crew.answer(partial(self._tell, found, self._trouble))

    def _tell(self, found: list[Board], trouble: str) -> None:
        self._table.room.boards = found
        self._table.warn("records", trouble)

    def _shut(self) -> None:
        store, self._store = self._store, None
        if store:
            store.close()

    def _try(self, job: Callable[[Store], T]) -> T | None:
        try:
            try:
                return job(self._open())
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
                self._shut()
                aside = set_aside(self._directory)
                self._trouble = "Records were damaged"
                print(f"records: damaged, so set aside as {aside}", file=sys.stderr)
                return job(self._open())
        except (sqlite3.Error, OSError) as error:
            self._shut()  # a file opened read-only stays so, even once the disk is writable
            trouble = f"Not saving: {_reason(error)}"
            if trouble != self._trouble:
                print(f"records: not saving in {self._directory}: {error}", file=sys.stderr)
            self._trouble = trouble
            return None

    def _open(self) -> Store:
        if self._store is None:
            self._directory.mkdir(parents=True, exist_ok=True)
            self._store = Store(self._directory)
        return self._store
