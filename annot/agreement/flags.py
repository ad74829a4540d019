"""Every annotator's figures, with the reasons to take a closer look at their work. A flag excludes nobody."""

from collections import defaultdict
from itertools import chain

import pandas as pd
from scipy.special import stdtrit as student_quantile
from sqlite_utils import Database

from annot.agreement import signs
from annot.agreement.annotators import with_others
from annot.agreement.copying import copying
from annot.gold.counted import Study
from annot.locale import Message
from annot.rounds import training

_FEWEST_SENTENCES = 20


def by_annotator(db: Database, study: Study) -> pd.DataFrame:
    """The annotators and anyone else who answered, by number: the flagged first, then from the lowest agreement up.

    `flagged` is missing for someone who shows no sign but did too little to be judged.
    """
    answers, words = signs.work(study)
    compared = with_others(study)
    # These describe one fault, from the most telling to the least: a person gets the first that applies.
    wording: dict[int, Message] = {}
    for n, reason in chain(
        signs.no_substitutes(answers),
        signs.one_word(answers, words),
        signs.mashing(words),
        signs.random_words(answers, words),
        _out_of_step(compared),
    ):
        wording.setdefault(n, reason)
    reasons = defaultdict(list)
    for n, reason in chain(
        signs.failed_checks(training.results(db)),
        signs.too_fast(answers),
        signs.pasting(answers),
        wording.items(),
        copying(answers, study.people),
    ):
        reasons[n].append(reason)

    worked = {*answers["person"].unique(), *reasons}
    people = [person for n, person in study.people.items() if n in worked or person.role == "annotator"]
    table = pd.DataFrame(
        [(p.name, p.group, bool(p.model), bool(p.excluded)) for p in people],
        index=pd.Index([person.n for person in people], int),
        columns=["annotator", "group", "model", "excluded"],
    )
    table = table.join(_figures(answers, compared)).fillna({"answers": 0, "none_fits": 0})
    table = table.astype({"answers": int, "none_fits": int})
    table["reasons"] = pd.Series([reasons[n] for n in table.index], table.index, object)
    flagged = table["reasons"].map(bool).astype("boolean")
    judged = table["answers"] + table["none_fits"] >= signs.FEWEST_ANSWERS
    table.insert(len(table.columns) - 1, "flagged", flagged.where(flagged | judged))
    return table.sort_values("pairwise", kind="stable").sort_values(
        "reasons", key=lambda column: column.map(len), ascending=False, kind="stable"
    )


def _figures(answers: pd.DataFrame, compared: pd.DataFrame) -> pd.DataFrame:
    own, against = answers.groupby("person"), compared.groupby("person")
    return pd.DataFrame(
        {
            "answers": against.size(),
            "none_fits": (answers["words"] == 0).groupby(answers["person"]).sum(),
            "pairwise": against["overlap"].sum() / against["others"].sum(),
            "hit_rate": against["hit_rate"].mean(),
            "others_hit_rate": against["others_hit_rate"].mean(),
            "words_per_answer": answers[answers["words"] > 0].groupby("person")["words"].mean(),
            "median_seconds": own["seconds"].median(),
        }
    )


def _out_of_step(compared: pd.DataFrame) -> signs.Found:
    """Below half the others' hit rate, by a one-sided t test.

    Hits rather than Jaccard, which would hold it against an annotator to give more words than the rest.
    """
    shortfall = compared["others_hit_rate"] / 2 - compared["hit_rate"]
    found = shortfall.groupby(compared["person"]).agg(["count", "mean", "sem"])
    margin = found["sem"] * student_quantile(found["count"] - 1, 1 - signs.RISK / 10)
    rates = compared.groupby("person").agg(own=("hit_rate", "mean"), others=("others_hit_rate", "mean"))
    for person, values in signs.rows(rates[(found["count"] >= _FEWEST_SENTENCES) & (found["mean"] > margin)]):
        reason = Message(
            "Seldom agrees with anyone: their answer and another person’s have a word in common {own:.0%} of "
            "the time. Two other people’s do {others:.0%} of the time.",
            **values,
        )
        yield person, reason
