"""Reading a release, or the draft that a release made now would hold, and comparing two."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import pandas as pd
from sqlite_utils import Database

from annot.errors import Refusal
from annot.gold import mapping, work
from annot.gold.counted import Study
from annot.gold.graded import Graded, Grading
from annot.sentence import Sentence
from db import ratings
from db import releases as stored
from db import sentences as stored_sentences
from db.connection import now, reading
from db.releases import WorkRow
from exports.gold import Gold, item_order, load_gold, write_gold
from exports.mapping import load_mapping, write_mapping


class Release:
    """Golds and what goes with them, read from the very files that were frozen."""

    def __init__(
        self, name: str | None, at: int, parts: Mapping[str, str], rows: Sequence[WorkRow], n: int = 0
    ) -> None:
        self.name, self.at, self.parts, self.rows, self.n = name, at, parts, rows, n
        self._golds: dict[bool, Gold] = {}

    def gold(self, graded: bool = False) -> Gold:
        """Empty where there is no such gold."""
        part = "graded" if graded else "gold"
        if not self.has(part):
            return Gold("graded" if graded else "counted", [])
        if graded not in self._golds:
            self._golds[graded] = load_gold(self.text(f"{part}_value") or self.text(part))
        return self._golds[graded]

    def has(self, part: str) -> bool:
        return part in self.parts

    def text(self, part: str) -> str:
        """The file for `gold`, `graded`, `mapping` or another part; empty if there is none."""
        return self.parts.get(part, "")

    def mapping(self) -> dict[tuple[str, str], str]:
        return load_mapping(self.text("mapping"))

    def pool(self) -> list[Graded]:
        return [Graded(*row) for row in json.loads(self.text("pool") or "[]")]

    @cached_property
    def facts(self) -> dict[str, Any]:
        """Its settings, counts and agreement, as they were."""
        return dict(json.loads(self.text("facts") or "{}"))

    @cached_property
    def works(self) -> list[work.Work]:
        return work.read(self.rows)

    def items(self) -> set[str]:
        """The ids of the sentences in either gold or in the pool."""
        return {line.item for line in [*self.gold(), *self.gold(graded=True)]} | {
            pair.item for pair in self.pool()
        }

    def given(self) -> dict[str, dict[str, tuple[str, ...]]]:
        """By sentence id and annotator, the lemmas that count, in the order typed."""
        found: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
        for one in self.works:
            for answer in one.answers if one.counts else ():
                if answer.substitutes:
                    found[answer.item][one.annotator] = answer.substitutes
        return dict(found)


class Draft(Release):
    """The live gold, read like a release. It has no name and no facts."""

    def __init__(self, db: Database, study: Study, load_grading: Callable[[], Grading]) -> None:
        """Most readers want the counted gold alone, so the ratings are loaded only if they are asked for."""
        super().__init__(None, now(), {}, [])
        self.study, self._load_grading, self._graded = study, load_grading, ratings.any_above_zero(db)

    @classmethod
    def load(cls, db: Database) -> "Draft":
        """Both rounds, at one moment."""
        with reading(db):
            grading = Grading.load(db)
            return cls(db, Study.load(db), lambda: grading)

    @cached_property
    def grading(self) -> Grading:
        return self._load_grading()

    def gold(self, graded: bool = False) -> Gold:
        return self.grading.gold if graded else self.study.gold

    def has(self, part: str) -> bool:
        if part == "graded":
            return self._graded
        return bool(self.grading.keys) if part == "pool" else part == "gold" and bool(self.gold())

    def text(self, part: str) -> str:
        if part == "mapping":
            return write_mapping(self.mapping())
        return write_gold(self.gold(part == "graded"), part == "graded") if part in ("gold", "graded") else ""

    def mapping(self) -> dict[tuple[str, str], str]:
        rules = self.study.settings
        return mapping.derive([*self.study.gold, *self.grading.gold], rules.language, rules.forms)

    def pool(self) -> list[Graded]:
        return self.grading.pool

    @cached_property
    def works(self) -> list[work.Work]:
        return list(work.of_people(self.study, self.grading).values())


def names(db: Database) -> list[str]:
    """Oldest first."""
    return [record.name for record in stored.every(db)]


def latest(db: Database) -> str | None:
    return next(reversed(names(db)), None)


def find(db: Database, name: str) -> Release:
    for record in stored.every(db):
        if record.name.casefold() == name.strip().casefold():
            return Release(
                record.name, record.at, stored.files(db, record.n), stored.work(db, record.n), record.n
            )
    known = ", ".join(names(db)) or "—"
    raise Refusal("There is no release called “{name}”. The releases are: {names}", name=name, names=known)


def load(db: Database, name: str | None) -> Release:
    """The release of that name or, without one, the live gold."""
    return Draft.load(db) if name is None else find(db, name)


def counted_source(db: Database, draft: Draft) -> Release:
    """Where the counted gold that goes with the ratings is: the live one, unless they rate an imported gold."""
    rated = {pair.item for pair in draft.pool()}

    def covered(release: Release) -> int:
        return len(rated.intersection(line.item for line in release.gold()))

    for name in reversed(listing(db).query("imported")["release"].tolist() if rated else []):
        release = find(db, name)
        if covered(release) > 2 * covered(draft):  # A few trial answers do not displace it.
            return release
    return draft


def sentences(db: Database, release: Release) -> list[Sentence]:
    """With the text that they had then, whether or not they have been withdrawn since."""
    if isinstance(release, Draft):
        return list(release.study.active.values())
    every = stored_sentences.every(db, as_of=release.at)
    if release.has("sentences"):
        items = set(json.loads(release.text("sentences")))
    else:
        items = {sentence.id for sentence in every if not sentence.withdrawn}
        items.update(release.items())
    return [sentence._replace(withdrawn=False) for sentence in every if sentence.id in items]


def by_target(db: Database, release: Release) -> dict[str, list[Sentence]]:
    found = defaultdict(list)
    for sentence in sentences(db, release):
        found[sentence.target].append(sentence)
    return dict(sorted(found.items()))


def listing(db: Database) -> pd.DataFrame:
    """A row a release, oldest first."""
    rows = []
    for record in stored.every(db):
        facts = json.loads(stored.file(db, record.n, "facts"))
        gold, graded = (facts.get(part) or {} for part in ("gold", "graded"))
        sizes = (gold or graded)["sentences"], gold.get("entries", 0), graded.get("entries", 0)
        rows.append((record.name, record.at, *sizes, "imported" in facts))
    frame = pd.DataFrame(
        rows, columns=["release", "time", "sentences", "entries", "graded_entries", "imported"]
    )
    return frame.astype({"imported": bool}).assign(time=pd.to_datetime(frame["time"], unit="ms", utc=True))


def in_order(first: Release, second: Release) -> list[Release]:
    """The older, then the newer. The live gold is the newest."""
    return sorted([first, second], key=lambda release: (release.name is None, release.n))


def changes(before: Release, after: Release, graded: bool = False) -> pd.DataFrame:
    """A weight is missing where that gold lacks the word. In a graded gold, 0 means that it was rated 0."""
    old, new = _weights(before, graded), _weights(after, graded)
    targets = {line.item: line.target for release in (before, after) for line in release.gold(graded)}
    changed = [item for item in old.keys() | new.keys() if old[item] != new[item]]
    rows = [
        (item, targets.get(item, ""), word, old[item].get(word), new[item].get(word))
        for item in sorted(changed, key=item_order)
        for word in sorted({word for word, _ in old[item].items() ^ new[item].items()})
    ]
    frame = pd.DataFrame(rows, columns=["item", "target", "substitute", "before", "after"])
    return frame.astype(dict.fromkeys(("before", "after"), "Float64" if graded else "Int64"))


def tally(changed: pd.DataFrame) -> dict[str, int]:
    added, removed = (int(changed[side].isna().sum()) for side in ("before", "after"))
    return {"added": added, "removed": removed, "moved": len(changed) - added - removed}


def _weights(release: Release, graded: bool) -> defaultdict[str, dict[str, float]]:
    weights = defaultdict(dict, {line.item: dict(line.weights) for line in release.gold(graded)})
    for pair in release.pool() if graded else ():
        if pair.mean == 0:
            weights[pair.item][pair.substitute] = 0.0
    return weights
