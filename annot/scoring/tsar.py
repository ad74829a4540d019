"""The rules of TSAR-2022 (Saggion et al.), and of MLSP-2024 (Shardlow et al.), which keeps the target in the gold."""

from collections.abc import Iterator, Sequence
from functools import partial

from annot.locale import Message
from annot.scoring.rule_set import GoldSentence, Measure, RuleSet

_DEPTHS = (1, 3, 5, 10)
_TOP_DEPTHS = (1, 2, 3)


def _measures() -> Iterator[tuple[str, Measure]]:
    """In the order of `_tally`. Those with a label are the columns of TSAR's own results."""
    for k in _DEPTHS:
        gathered = Message(
            "How many of the first {k} guesses are in the gold, early ones counting more.", k=k
        )
        one = Message("How often the first guess is in the gold.")
        label = Message("MAP@{k}", k=k)
        yield f"map@{k}", Measure(f"map@{k}", "items", label, gathered if k > 1 else one)
        label = Message("Potential@{k}", k=k)
        meaning = Message("How often one of the first {k} guesses is in the gold.", k=k)
        yield f"potential@{k}", Measure(f"potential@{k}", "items", label if k > 1 else None, meaning)
        yield f"precision@{k}", Measure(f"precision@{k}", "items")
        yield f"recall@{k}", Measure(f"recall@{k}", "items")
    for k in _TOP_DEPTHS:
        meaning = Message("How often the commonest response is guessed by rank {k}.", k=k)
        yield f"acc@{k}@top1", Measure(f"acc@{k}@top1", "items", Message("Accuracy@{k}@top1", k=k), meaning)


def _tally(sentence: GoldSentence, guesses: Sequence[str], keep_target: bool = False) -> tuple[float, ...]:
    responses = {word: count for word, count in sentence.weights if keep_target or word != sentence.form}
    guesses = [guess for guess in guesses if guess != sentence.form][: max(_DEPTHS)]
    hit_ranks = [rank for rank, guess in enumerate(guesses, 1) if guess in responses]
    tallies: list[float] = [1, bool(guesses)]
    for k in _DEPTHS:
        ranks = [rank for rank in hit_ranks if rank <= k]
        tallies += [
            sum(hits / rank for hits, rank in enumerate(ranks, 1)) / k,
            bool(ranks),
            len(ranks) / max(1, len(guesses[:k])),
            len(ranks) / max(1, len(responses)),
        ]
    most = max(responses.values(), default=0)
    return *tallies, *(most in map(responses.get, guesses[:k]) for k in _TOP_DEPTHS)


_MEASURES = dict(_measures())
_COUNTS = ("items", "answered")

TSAR = RuleSet("tsar", "TSAR", (*_COUNTS, *_MEASURES), _COUNTS, _MEASURES, _tally, lemma_gold=False)
MLSP = TSAR._replace(name="mlsp", title="MLSP", tally=partial(_tally, keep_target=True))
