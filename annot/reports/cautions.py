"""What to know before using a gold. The live gold and a release say it in the same words."""

from collections.abc import Mapping
from typing import Any

from annot.gold.counted import Study
from annot.gold.graded import Grading
from annot.gold.releases import Draft, Release
from annot.locale import Message, Plural
from annot.reports import statements
from annot.review import queue
from exports.gold import official_script_problems


def unfinished_answers(study: Study) -> dict[str, int]:
    return {
        "unreviewed": len(queue.queue(study)),
        "reported": len(queue.reported(study)),
        "held": study.held,
        "without_gold": len(study.active) - len(study.gold) if study.answers else 0,
        "script_problems": len(official_script_problems(study.gold)),
    }


def unfinished_ratings(grading: Grading) -> dict[str, int]:
    return {"pairs": len(grading.keys), "under_rated": grading.under_rated, "held": grading.held}


def of(release: Release, graded: bool | None = None) -> list[Message]:
    """For the counted gold, the graded one or, by default, both."""
    live, facts, found = release if isinstance(release, Draft) else None, release.facts, []
    if not graded:
        counts = unfinished_answers(live.study) if live else facts.get("answers") or {}
        found += _about_answers(counts)
        if counts.get("script_problems"):
            found += official_script_problems(release.gold())
        if source := facts.get("gold_from"):
            found.append(Message("The counted gold is the imported one, from “{name}”.", name=source))
    if graded is not False:
        found += _about_ratings(unfinished_ratings(live.grading) if live else facts.get("ratings") or {})
    return found


def before_publishing(release: Release, stated: Mapping[str, str]) -> list[Message]:
    return [*of(release), *lacks(release), *statements.cautions(release, stated)]


def lacks(release: Release) -> list[Message]:
    """What a data set would hold, and this release does not."""
    facts = release.facts
    if "imported" in facts:
        return [Message("This gold was imported: it has no individual answers and no guidelines.")]
    if "procedure" not in facts:
        return [
            Message(
                "This release was made by an earlier lexgold, which froze neither individual answers and "
                "ratings, nor guidelines, nor agreement by part of speech. A new release would hold them."
            )
        ]
    erased = facts["procedure"]["workers"] - sum(row.content is not None for row in release.rows)
    message = Plural(
        "The answers of {count} person were erased at their request. The gold still counts them.",
        "The answers of {count} people were erased at their request. The gold still counts them.",
        count=erased,
    )
    return [message] if erased else []


def _about_answers(counts: Mapping[str, Any]) -> list[Message]:
    found = [
        Plural(
            "{count:,} doubtful word has not been reviewed.",
            "{count:,} doubtful words have not been reviewed.",
            count=counts.get("unreviewed", 0),
        ),
        Plural(
            "{count:,} reported sentence has been neither kept nor withdrawn.",
            "{count:,} reported sentences have been neither kept nor withdrawn.",
            count=counts.get("reported", 0),
        ),
        Plural(
            "{count:,} answer is stored but not counted.",
            "{count:,} answers are stored but not counted.",
            count=counts.get("held", 0),
        ),
        Plural(
            "{count:,} sentence has no substitute, and is left out of the gold.",
            "{count:,} sentences have no substitute, and are left out of the gold.",
            count=counts.get("without_gold", 0),
        ),
    ]
    return [message for message in found if message.count]


def _about_ratings(counts: Mapping[str, Any]) -> list[Message]:
    found = [
        Plural(
            "The graded gold is incomplete: {count:,} pair out of {pairs:,} has fewer ratings than you asked for.",
            "The graded gold is incomplete: {count:,} pairs out of {pairs:,} have fewer ratings than you asked for.",
            count=counts.get("under_rated", counts.get("never_rated", 0)),
            pairs=counts.get("pairs", 0),
        ),
        Plural(
            "{count:,} rating is stored but not counted.",
            "{count:,} ratings are stored but not counted.",
            count=counts.get("held", 0),
        ),
    ]
    return [message for message in found if message.count]
