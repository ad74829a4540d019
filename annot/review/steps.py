"""One key pressed on the review screen: stored once, never over another organiser's, and its effect stated."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from sqlite_utils import Database

from annot.campaign import free_text, language
from annot.errors import Refusal
from annot.languages import Analysis, Language
from annot.locale import Message, Plural
from annot.review import decisions, effect
from annot.review.decisions import Scope
from annot.rounds.answer import MAX_WORD, check_word
from annot.sentence import Sentence
from db import decisions as stored
from db import people, sentences
from db.connection import reading, writing
from db.decisions import Decision
from db.people import Person

RECENT = 6

Id = Annotated[str, Meta(pattern=r"^[\w-]{1,60}$")]
Number = Annotated[int, Meta(ge=0, lt=2**53)]


class Card(Struct):
    """What was on screen: a word in some sentences or, with no word, a reported sentence."""

    sentences: Annotated[list[Number], Meta(min_length=1)]
    word: str | None = None
    typed: str | None = None
    replacement: str = ""


class Step(Struct):
    id: Id  # The id of the screen, a dash, and a number.
    action: Literal["accept", "replace", "reject"]
    cards: Annotated[list[Card], Meta(min_length=1, max_length=1000)]
    seen: Number  # The latest decision that the screen knew of.
    scope: Scope = "target"
    reason: str = ""
    keep: bool = False  # The replacement as typed, not its lemma.
    confirmed: bool = False  # The replacement, although it is flagged.


class Taken(NamedTuple):
    """A step that stands."""

    id: str
    summary: Message
    effect: Message | None = None
    incomplete: bool = False  # The word stays somewhere that the step covers.


class Overtaken(Refusal):
    """Another organiser, or another tab, decided first."""


def take(db: Database, author: Person, step: Step) -> Taken:
    shown = {s.n: s for s in sentences.numbered(db, sorted({n for c in step.cards for n in c.sentences}))}
    spoken = language.of(db)
    wanted = [d for card in step.cards for d in _decisions(db, step, card, shown, spoken)]
    with writing(db):
        earlier = stored.every(db)
        if not any(decision.sent_as == step.id for decision in earlier):
            _refuse_if_overtaken(db, step, shown, earlier)
            decisions.record(db, author, wanted, step.reason, step.id)
    with reading(db):
        every = stored.every(db)
        taken = [decision for decision in every if decision.sent_as == step.id]
        found = effect.of(db, taken, [decision for decision in every if decision.n < taken[0].n])
        return Taken(step.id, _summary(db, taken), found.message(), bool(found.shielded))


def undo(db: Database, author: Person, step: str) -> Message:
    """Undo the step with this id, and say what it was."""
    taken = [decision for decision in stored.every(db) if decision.sent_as == step]
    if not taken:
        raise Refusal("That step was not recorded, so there is nothing to undo.")
    decisions.undo(db, author, [decision.n for decision in taken])
    return Message("Undone: {step}.", step=_summary(db, taken))


def recent(db: Database, author: Person) -> list[Taken]:
    """This organiser's latest steps on the review screen, the last one first."""
    steps: dict[str, list[Decision]] = {}
    for decision in reversed(stored.every(db)):
        if decision.sent_as and decision.stands and decision.author == author.n:
            steps.setdefault(decision.sent_as, []).append(decision)
    return [Taken(step, _summary(db, taken)) for step, taken in list(steps.items())[:RECENT]]


def read_replacement(typed: str, pos: str, spoken: Language, keep: bool = False) -> Analysis:
    """What it would count as, by the annotators' own check."""
    check_word(typed)
    analysis = spoken.analyse(typed, pos, keep)
    if not analysis.lemma:
        raise Refusal("“{typed}” is not a word. Remove it.", typed=typed)
    return analysis


def _decisions(
    db: Database, step: Step, card: Card, shown: dict[int, Sentence], spoken: Language
) -> list[Decision]:
    if not shown.keys() >= set(card.sentences):
        raise Refusal("The campaign has no such sentence.")
    where = [shown[n] for n in card.sentences]
    if card.word is None:
        return [decisions.about_sentence(db, where[0], withdraw=step.action == "reject")]
    for text in (card.word, card.typed or ""):
        free_text.checked(text, 2 * MAX_WORD)
    if step.action != "replace":
        return decisions.about_word(step.action, card.word, where, step.scope, typed=card.typed)
    found = read_replacement(card.replacement, where[0].pos, spoken, step.keep)
    if found.lemma == card.word:
        raise Refusal("Give another word in place of “{word}”, or accept it.", word=card.word)
    if found.flag in ("unknown", "pos") and not step.confirmed:
        raise Refusal("“{word}” is doubtful too. Check it, and confirm it.", word=found.lemma)
    return decisions.about_word("correct", card.word, where, step.scope, found.lemma, card.typed)


def _refuse_if_overtaken(
    db: Database, step: Step, shown: dict[int, Sentence], earlier: list[Decision]
) -> None:
    screen = step.id.rpartition("-")[0]
    unseen = [
        d for d in earlier if d.n > step.seen and d.stands and (d.sent_as or "").rpartition("-")[0] != screen
    ]
    for decision in reversed(unseen):
        if decision.annotator is None and any(_covers(decision, card, shown) for card in step.cards):
            name = next(person.name for person in people.everyone(db) if person.n == decision.author)
            raise Overtaken(
                "Not recorded: {name} decided first ({step}).", name=name, step=_summary(db, [decision])
            )


def _covers(decision: Decision, card: Card, shown: dict[int, Sentence]) -> bool:
    same = decision.word == card.word and decision.typed in (None, card.typed)
    return same and any(effect.covers(decision, shown[n]) for n in card.sentences)


def _summary(db: Database, taken: Sequence[Decision]) -> Message:
    first, others = taken[0], len({(d.word, d.typed) for d in taken}) - 1
    subject = first.typed or first.word or sentences.numbered(db, [first.sentence or 0])[0].id
    summary = decisions.summary(first, subject)
    if not others:
        return summary
    return Plural(
        "{step} and {count} other word", "{step} and {count} other words", count=others, step=summary
    )
