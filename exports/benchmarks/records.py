"""Golds, runs and their sentences, whichever layout they came in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

from annot.locale import Message

Kind = Literal["counted", "graded", "labelled"]
Weights = tuple[tuple[str, int | float], ...]
Votes = Mapping[str, tuple[int, int]]
"""For each word, how many judges said yes, out of how many. Words that got no yes are there too."""


class Placed(Protocol):
    """A sentence, such as a campaign's. Its text is `before + form + after`."""

    @property
    def id(self) -> str: ...
    @property
    def target(self) -> str: ...
    @property
    def before(self) -> str: ...
    @property
    def form(self) -> str: ...
    @property
    def after(self) -> str: ...


class Context(NamedTuple):
    """A sentence of a benchmark. The target is `lemma.pos`, or the bare word where `has_pos` is false."""

    id: str
    target: str
    before: str = ""
    form: str = ""
    after: str = ""
    line: int = 0
    has_pos: bool = True


class GoldLine(NamedTuple):
    """One sentence. Each word comes once."""

    item: str
    target: str
    weights: Weights


@dataclass(frozen=True)
class Gold:
    """A weight is a number of judges (counted), a mean rating (graded) or a number of yeses (labelled)."""

    kind: Kind
    lines: list[GoldLine]
    rules: str | None = None
    """The rule set that the gold's file shows, if it shows one."""
    contexts: Mapping[str, Context] = field(default_factory=dict)
    """By id, the sentences, where the layout holds them."""
    forms: Mapping[str, str] = field(default_factory=dict)
    """By id, the target as the benchmark spells it, where its rules drop guesses equal to it."""
    votes: Mapping[str, Votes] = field(default_factory=dict)
    """By id, where the layout holds each judge's label."""
    written: Mapping[str, Weights] = field(default_factory=dict)
    """By `target id`, the entries of lines that have a word twice, no word, or a stray space."""
    warnings: list[Message] = field(default_factory=list, compare=False)

    @property
    def graded(self) -> bool:
        return self.kind == "graded"

    def __iter__(self) -> Iterator[GoldLine]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)


class RunLine(NamedTuple):
    """Some layouts give no target, and TSAR's gives the sentence in place of an id."""

    item: str
    target: str
    guesses: tuple[str, ...]
    line: int | None = None
    written: tuple[str, ...] = ()
    """The guesses of a ranking, if one has a stray space: the GAP script does not trim it."""
    text_key: str = ""


class Run(NamedTuple):
    name: str
    lines: list[RunLine]
    ranked: bool = False
    """A ranking of candidates, which may well be longer than ten."""
    ignored: tuple[str, ...] = ()
    """Files of the same archive that are neither a run nor a README."""
    rules: str | None = None
    """The rule set that the run's layout belongs to, if it shows one."""


def added_up(votes: Iterable[tuple[str, tuple[int, int]]]) -> Votes:
    """The votes of a word that comes several times are put together."""
    totals: dict[str, tuple[int, int]] = {}
    for word, (yes, judges) in votes:
        earlier_yes, earlier_judges = totals.get(word, (0, 0))
        totals[word] = earlier_yes + yes, earlier_judges + judges
    return totals


def as_votes(weights: Weights) -> Votes:
    """In a counted gold, all those who judged a word gave it."""
    return {word: (int(count), int(count)) for word, count in weights}


def item_order(item: str) -> tuple[bool, int, str, str]:
    """The sort key of ids: whole numbers by value, then the others as text."""
    if is_number(item):
        digits = item.lstrip("0")
        return False, len(digits), digits, item
    return True, 0, "", item


def is_number(item: str) -> bool:
    return item.isascii() and item.isdigit()


@lru_cache(2**12)
def lemma_and_pos(target: str) -> tuple[str, str]:
    """`stand.n.v` is the verb `stand.n`, and CoInCo's `big.J` an adjective. A bare word has no suffix."""
    lemma, _, suffix = target.rpartition(".")
    pos = suffix.lower().replace("j", "a")
    return (lemma, pos) if lemma and pos in ("n", "v", "a", "r") else (target, "")


@lru_cache(2**12)
def target_key(target: str) -> str:
    """Equal for two spellings of one target."""
    return ".".join(lemma_and_pos(target)).lower()


def text_key(sentence: Placed) -> str:
    """Equal for two copies of a sentence and its target, even if a spreadsheet put one between quotes."""
    text = " ".join((sentence.before + sentence.form + sentence.after).split())
    return f"{unquoted(text)}\t{sentence.form.strip()}"


def unquoted(cell: str) -> str:
    """Without the quotes that a spreadsheet adds when it saves a cell."""
    while len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
        cell = cell[1:-1].replace('""', '"')
    return cell
