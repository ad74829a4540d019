"""Every decision in words: what, where, by whom, when and why."""

import pandas as pd

from annot.gold.counted import Study
from annot.languages import fold
from annot.locale import Joined, Message, Translator
from annot.review.decisions import summary
from db.decisions import Decision


def describe(study: Study, decision: Decision) -> Message:
    """What was decided and where, by whom and why."""
    parts = [
        _what(study, decision),
        _where(study, decision),
        study.people[decision.author].name,
        decision.reason,
    ]
    return Joined([part for part in parts if part], " · ")


def table(study: Study, t: Translator) -> pd.DataFrame:
    """The latest first."""
    rows = [
        (
            d.n,
            t(_what(study, d)),
            t(where) if (where := _where(study, d)) else "",
            study.people[d.author].name,
            d.at,
            d.reason,
            study.people[d.undone_by].name if d.undone_by else "",
        )
        for d in reversed(study.decisions)
    ]
    frame = pd.DataFrame(
        rows, columns=["number", "decision", "scope", "author", "time", "reason", "undone_by"]
    )
    return frame.assign(time=pd.to_datetime(frame["time"], unit="ms", utc=True))


def _what(study: Study, decision: Decision) -> Message:
    if decision.annotator:
        return summary(decision, study.people[decision.annotator].name)
    return summary(decision, decision.typed or decision.word or study.sentences[decision.sentence or 0].id)


def _where(study: Study, decision: Decision) -> Message | None:
    if decision.word is None:
        return None
    if decision.sentence:
        return Message("in sentence {item}", item=study.sentences[decision.sentence].id)
    return Message("for {target}", target=decision.target) if decision.target else Message("everywhere")


def matching(decisions: pd.DataFrame, text: str) -> pd.DataFrame:
    words = decisions[["decision", "scope", "author", "reason"]].agg(" ".join, axis=1).map(fold)
    return decisions[words.str.contains(fold(text.strip()), regex=False)]
