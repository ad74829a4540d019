"""The rules of Swords (Lee et al. 2021)."""

from collections.abc import Iterator, Sequence

from annot.locale import Message
from annot.scoring.gap import GAP, gap
from annot.scoring.rule_set import TEN, GoldSentence, Measure, RuleSet
from exports.benchmarks.records import added_up, as_votes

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
_FOR_EACH = [f"{name}_{tally}" for name in _SETTINGS for tally in ("hits", "taken", "possible", "mean")]


def _measures() -> Iterator[tuple[str, Measure]]:
    for name, (label, meaning) in _SETTINGS.items():
        yield f"{name}_f@10", Measure(f"{name}_hits", f"{name}_mean", label, meaning)
        yield f"{name}_p@10", Measure(f"{name}_hits", f"{name}_taken")
        yield f"{name}_r@10", Measure(f"{name}_hits", f"{name}_possible")
    yield "gap", GAP


def _tally(sentence: GoldSentence, guesses: Sequence[str]) -> tuple[float, ...]:
    form, given = sentence.form.lower().strip(), sentence.votes or as_votes(sentence.weights)
    votes = added_up((word.lower(), vote) for word, vote in given.items() if word.lower() != form)
    acceptable = {word for word, (yes, judges) in votes.items() if 2 * yes > judges}
    conceivable = {word for word, (yes, judges) in votes.items() if 10 * yes >= judges}
    strict = [guess for guess in dict.fromkeys(map(str.lower, guesses)) if guess != form]
    lenient = [guess for guess in strict if guess in votes]
    tallies: list[float] = [1, bool(strict)]
    for taken in (lenient[:TEN], strict[:TEN]):
        for right in (acceptable, conceivable):
            possible = min(TEN, len(right))
            tallies += [len(right.intersection(taken)), len(taken), possible, (len(taken) + possible) / 2]
    yeses = {word: yes for word, (yes, _) in votes.items()}
    return *tallies, any(yeses.values()), gap(map(yeses.get, strict), yeses.values())


RULES = RuleSet(
    "swords",
    "Swords",
    ("items", "answered", *_FOR_EACH, "gap_items", "gap"),
    ("items", "answered", "gap_items"),
    dict(_measures()),
    _tally,
    lemma_gold=False,
    keeps_empty=True,
)
