"""What some decisions on words change in the gold, and what narrower decisions keep as it was."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from annot.gold.counted import left_out
from annot.gold.outcomes import Outcomes
from annot.locale import Joined, Message, Plural
from annot.sentence import Sentence
from db import people, sentences
from db.answers import SEPARATOR
from db.decisions import Decision
from exports.problems import listed


class Effect(NamedTuple):
    """Counted in uses: one word of one answer."""

    dropped: int
    changed: int
    shielded: list[str]  # The sentence of each use that a narrower decision keeps as it was.

    def message(self) -> Message | None:
        parts = []
        if self.dropped:
            parts.append(
                Plural("{count} use leaves the gold.", "{count} uses leave the gold.", count=self.dropped)
            )
        if self.changed:
            parts.append(
                Plural(
                    "{count} use changes in the gold.", "{count} uses change in the gold.", count=self.changed
                )
            )
        if self.shielded:
            parts.append(
                Plural(
                    "{count} use stays as it was, because a narrower decision covers it (sentence {items}). "
                    "You can undo that one under Decisions.",
                    "{count} uses stay as they were, because narrower decisions cover them (sentences: {items}). "
                    "You can undo those under Decisions.",
                    count=len(self.shielded),
                    items=listed(list(dict.fromkeys(self.shielded))),
                )
            )
        return Joined(parts) if parts else None


def covers(decision: Decision, sentence: Sentence) -> bool:
    return decision.sentence in (None, sentence.n) and decision.target in (None, sentence.target)


def of(db: Database, taken: Sequence[Decision], earlier: Sequence[Decision]) -> Effect:
    before, after = Outcomes(earlier), Outcomes([*earlier, *taken])
    dropped, changed, shielded = 0, 0, []
    for typed, lemma, sentence in _uses(db, _leading_to({d.word for d in taken if d.word}, earlier)):
        old, new = before.outcome(lemma, typed, sentence), after.outcome(lemma, typed, sentence)
        if old.lemma != new.lemma:
            dropped += new.lemma in (None, sentence.own)
            changed += new.lemma not in (None, sentence.own)
        elif new.lemma and not any(decision in taken for decision in new.decisions):
            passed = {decision.word for decision in new.decisions}
            aimed = [d for d in taken if d.word in passed and d.typed in (None, typed.strip().casefold())]
            if any(covers(d, sentence) and new.lemma != (d.replacement or _kept(d)) for d in aimed):
                shielded.append(sentence.id)
    return Effect(dropped, changed, shielded)


def _kept(decision: Decision) -> str | None:
    return decision.word if decision.action == "accept" else None


def _leading_to(words: set[str], earlier: Sequence[Decision]) -> set[str]:
    """These words, and those that earlier decisions turn into them."""
    while more := {d.word for d in earlier if d.stands and d.word and d.replacement in words} - words:
        words |= more
    return words


def _uses(db: Database, words: set[str]) -> list[tuple[str, str, Sentence]]:
    """The typed form, lemma and sentence of each use that counts, without loading the whole campaign."""
    sql = """SELECT a.person, a.sentence, typed, lemmas FROM answers a
             WHERE EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lemmas, value))
             AND a.n = (SELECT answer FROM current_answers WHERE person = a.person AND sentence = a.sentence)"""
    rows = list(db.query(sql, [json.dumps(list(words))]))
    everyone = {person.n: person for person in people.everyone(db)}
    shown = {s.n: s for s in sentences.numbered(db, list({row["sentence"] for row in rows}))}
    return [
        (typed, lemma, shown[row["sentence"]])
        for row in rows
        if left_out(everyone[row["person"]], shown[row["sentence"]]) is None
        for typed, lemma in zip(row["typed"].split(SEPARATOR), row["lemmas"].split(SEPARATOR), strict=True)
        if lemma in words and lemma != shown[row["sentence"]].own
    ]
