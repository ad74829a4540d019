import itertools

import pytest

from annot.campaign import people
from annot.rounds import saving, tasks
from annot.rounds.round import ANSWERS, RATINGS
from db import people as stored

_ids = map(str, itertools.count())


class Page:
    """One person's browser: it sends what a page sends, and knows only what it last asked for."""

    def __init__(self, db, person, resumed=""):
        self.db, self.n, self.resumed, self.known = db, person.n, resumed, {}
        self.rules = None

    @property
    def person(self):
        return stored.find(self.db, self.n)._replace(resumed=self.resumed)

    def work(self):
        work = tasks.work(self.db, self.person)
        self.rules = work.rules
        self.known = {(task.item, task.substitute): [task.ref] for task in work.tasks if task.ref}
        for held in work.held:
            self.known.setdefault((held.item, held.substitute), []).append(held.ref)
        return work

    def to_do(self):
        return [t for t in self.work().tasks if not t.given or getattr(t.given, "kind", "") == "skip"]

    def items(self):
        return [task.item for task in self.to_do()]

    def answer(self, item, *words, **more):
        fields = {"words": list(words or ([] if "kind" in more else ["mot"])), "rules": self.rules}
        return self._send(ANSWERS, item, None, fields | more)

    def rate(self, item, substitute, rating, **more):
        return self._send(RATINGS, item, substitute, {"substitute": substitute, "rating": rating, **more})

    def finish(self, words=lambda task: ["mot"]):
        """Answer until nothing comes. Returns the tasks, in the order done."""
        done = []
        while coming := self.to_do():
            assert coming[0].item not in [task.item for task in done], "an answer left its task to do"
            done.append(coming[0])
            self.answer(coming[0].item, *words(coming[0]))
        return done

    def _send(self, round, item, substitute, fields):
        known = self.known.setdefault((item, substitute), [])
        entry = {"id": next(_ids), "item": item, "replaces": list(known), **fields}
        known.append(entry["id"])
        receipt = saving.receive(self.db, round, self.person, [entry])
        assert receipt.refused == []
        return receipt


@pytest.fixture
def pages(db):
    """Invite annotators, and give each a page."""
    return lambda *names: [Page(db, invited.person) for invited in people.invite(db, names, "annotator")]


@pytest.fixture
def boss(db):
    return people.invite(db, ["boss"], "organiser")[0].person


@pytest.fixture
def more_sentences(tmp_path, campaign, lexgold):
    """Bring the campaign to this many sentences."""

    def add(total):
        rows = [f"{n},mot{n % 25},n,Voici le [mot{n % 25}] numéro {n} ." for n in range(7, total + 1)]
        (tmp_path / "more.csv").write_text("\n".join(["id,lemma,pos,sentence", *rows]), encoding="utf-8")
        lexgold("import", "sentences", campaign, tmp_path / "more.csv")

    return add
