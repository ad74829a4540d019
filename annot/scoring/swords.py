"""The rules of Swords (Lee et al. 2021)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from annot.locale import Message
from annot.scoring.gap import GAP, gap_sum, ideal_gap_sum
from annot.scoring.rule_set import TEN, GoldSentence, Measure, RuleSet

_SETTINGS = {
    "lenient_a": (
        Message("F, acceptable, lenient"),
        Message(
            "Ten guesses against the words that most judges accept. Guesses that nobody judged are skipped."
        ),
    ),
    "lenient_c": (
        Message("F, conceivable, lenient"),
        Message(
            "Ten guesses against the words that a tenth of judges accept. Guesses that nobody judged are skipped."
        ),
    ),
    "strict_a": (
        Message("F, acceptable, strict"),
        Message("Ten guesses against the words that most judges accept."),
    ),
    "strict_c": (
        Message("F, conceivable, strict"),
        Message("Ten guesses against the words that a tenth of judges accept."),
    ),
}
# F, the harmonic mean of hits / taken and hits / possible, is hits over the mean of the two.
_TALLIES = ("hits", "taken", "possible", "mean")


class _Prepared(NamedTuple):
    form: str
    yeses: dict[str, int]
    acceptable: frozenset[str]
    conceivable: frozenset[str]
    ideal_gap_sum: float


def _measures() -> Iterator[tuple[str, Measure]]:
    for name, (label, meaning) in _SETTINGS.items():
        yield f"{name}_f@10", Measure(f"{name}_hits", f"{name}_mean", label, meaning)
        yield f"{name}_p@10", Measure(f"{name}_hits", f"{name}_taken")
        yield f"{name}_r@10", Measure(f"{name}_hits", f"{name}_possible")
    yield "gap", GAP


def _prepare(sentence: GoldSentence) -> _Prepared:
    """In a counted gold, all those who judged a word gave it."""
    form, votes = sentence.form.lower().strip(), dict[str, tuple[int, int]]()
    for word, (yes, judges) in (sentence.votes or {w: (int(n), int(n)) for w, n in sentence.weights}).items():
        if (plain := word.lower()) != form:
            earlier_yes, earlier_judges = votes.get(plain, (0, 0))
            votes[plain] = earlier_yes + yes, earlier_judges + judges
    return _Prepared(
        form,
        {word: yes for word, (yes, _) in votes.items()},
        frozenset(word for word, (yes, judges) in votes.items() if 2 * yes > judges),
        frozenset(word for word, (yes, judges) in votes.items() if 10 * yes >= judges),
        ideal_gap_sum(yes for yes, _ in votes.values()),
    )


def _tally(gold: _Prepared, guesses: Sequence[str]) -> tuple[float, ...]:
    strict = [guess for guess in dict.fromkeys(map(str.lower, guesses)) if guess != gold.form]
    lenient = [guess for guess in strict if guess in gold.yeses]
    tallies: list[float] = [1, bool(strict)]
    for taken in (lenient[:TEN], strict[:TEN]):
        for right in (gold.acceptable, gold.conceivable):
            possible = min(TEN, len(right))
            tallies += [len(right.intersection(taken)), len(taken), possible, (len(taken) + possible) / 2]
    if not gold.ideal_gap_sum:
        return *tallies, 0, 0
    return *tallies, 1, gap_sum(strict, gold.yeses) / gold.ideal_gap_sum


RULES = RuleSet(
    "swords",
    "Swords",
    (
        "items",
        "answered",
        *(f"{name}_{tally}" for name in _SETTINGS for tally in _TALLIES),
        "gap_items",
        "gap",
    ),
    ("items", "answered", "gap_items"),
    dict(_measures()),
    _prepare,
    _tally,
    lemma_gold=False,
)
