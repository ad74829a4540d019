"""Who copied whom: two people whose answers are the same far more often than luck allows."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import scipy

from annot.agreement.signs import FEWEST_COMPARED, RISK, Found
from annot.locale import Joined, Message
from db.people import Person

# Only an answer that few people gave points to a source. This also keeps the work linear in the answers.
_FEW_PEOPLE = 20
_SUSPECTS_EACH = 3
_RISK_IF_PARTLY = 1e-6  # Two careful people can think alike more often than a third would.
_SENTENCES_TESTED = 100  # More would only confirm it, at a cost that grows with their square.
_EITHER = Message("Nothing shows who copied whom.")


def copying(answers: pd.DataFrame, people: Mapping[int, Person]) -> Found:
    given = answers[answers["words"] > 0].reset_index(drop=True)
    given["same"] = given.groupby(["sentence", "content"], sort=False).ngroup()
    given["givers"] = given.groupby("same")["same"].transform("size")
    given["answers"] = given.groupby("sentence")["same"].transform("size")
    sentence, same, givers, crowd, typed_at = (
        given[name].to_numpy() for name in ("sentence", "same", "givers", "answers", "typed_at")
    )
    rows_of = {person: np.asarray(rows) for person, rows in given.groupby("person").indices.items()}
    all_same, all_pairs = (givers - 1).sum() / 2, (crowd - 1).sum() / 2
    for first, second in _suspects(given):
        own, other = rows_of[first], rows_of[second]
        _, here, there = np.intersect1d(sentence[own], sentence[other], return_indices=True)
        here, there = own[here], other[there]
        equal = same[here] == same[there]
        # How often a third person gives that answer, steadied by how often any two answers are the same.
        usual = (all_same - equal.sum() + 1) / (all_pairs - len(equal) + 2)
        chances = ((givers[here] + givers[there]) / 2 - 1 - equal + usual) / (crowd[here] - 1)
        chances[equal & (givers[here] > 2) & (2 * givers[here] > crowd[here])] = 1  # The obvious answer.
        if len(equal) < FEWEST_COMPARED or equal.mean() < max(0.7, (1 + chances.mean()) / 2):
            continue
        luck = scipy.stats.poisson_binom.sf(equal[:_SENTENCES_TESTED].sum() - 1, chances[:_SENTENCES_TESTED])
        if luck >= (RISK if equal.all() else _RISK_IF_PARTLY) / (len(rows_of) - 1):
            continue
        delays = (typed_at[here] - typed_at[there])[equal]
        sides = [(first, second, delays), (second, first, -delays)]
        copiers = [(a, b) for a, b, delay in sides if not _is_source(delay, len(rows_of[a]), len(rows_of[b]))]
        for copier, source in copiers:
            reason = Message(
                "Gave exactly the same answer as {name} for {count} of the {total} sentences that both "
                "answered.",
                name=people[source].name,
                count=int(equal.sum()),
                total=len(equal),
            )
            yield copier, Joined([reason, _EITHER]) if len(copiers) == 2 else reason


def _suspects(given: pd.DataFrame) -> list[tuple[int, int]]:
    """For each person, the few others who share most of their rare answers, and at least two."""
    rare = given[given["givers"].between(2, _FEW_PEOPLE)]
    if rare.empty:
        return []
    cells = rare["person"], rare["same"]
    gave = scipy.sparse.csr_array((np.ones(len(rare)), cells))
    surprise = scipy.sparse.csr_array((np.log((rare["answers"] + 1) / rare["givers"]), cells))
    shared = (surprise @ gave.T).multiply(gave @ gave.T > 1).tocoo()
    pairs = pd.DataFrame({"first": shared.row, "second": shared.col, "surprise": shared.data})
    active = np.bincount(given["person"]) >= FEWEST_COMPARED
    pairs = pairs[(shared.row != shared.col) & active[shared.row] & active[shared.col]]
    closest = pairs.sort_values("surprise", ascending=False, kind="stable").groupby("first")
    return sorted(
        {(min(a, b), max(a, b)) for a, b, _ in closest.head(_SUSPECTS_EACH).itertuples(index=False)}
    )


def _is_source(delays: np.ndarray, own: int, other: int) -> bool:
    """Whether this person is cleared: they answered first or, without times, did all the other did and more."""
    if np.isnan(delays).any():
        return own >= 1.2 * other and len(delays) >= 0.8 * other
    return bool(np.mean(delays < 0) >= 0.8)
