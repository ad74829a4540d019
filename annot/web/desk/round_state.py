"""What the pages of both rounds share: the round's state, what is held, and who has what in hand."""

import streamlit as st

from annot.locale import Message
from annot.rounds import assignment, holds, progress
from annot.rounds.outlook import Outlook, outlook, people_needed, tasks_each
from annot.rounds.round import ANSWERS, RATINGS, Round
from annot.web.desk import actions, parts, tables
from annot.web.desk.visit import Visit
from db import ratings

_ACTIONS = {
    "open": Message("Open the round"),
    "paused": Message("Pause"),
    "closed": Message("Close the round"),
}
_STATES = {
    "open": Message("This round is open."),
    "paused": Message("This round is paused."),
    "closed": Message("This round is closed."),
}


def first_round(visit: Visit) -> progress.Progress:
    return visit.cached("first round", lambda: progress.progress(visit.db))


def ahead(visit: Visit, round: Round) -> Outlook:
    if round is ANSWERS:
        return first_round(visit).outlook
    return visit.cached("second round", lambda: outlook(visit.db, round))


def show(visit: Visit, round: Round) -> None:
    """Open, pause or close a round, and admit what is held."""
    t, state = visit.t, round.state(visit.settings)
    with st.container(horizontal=True, vertical_alignment="center"):
        # Each button keeps its place, or the second half of a double click would undo the first.
        for other, label in _ACTIONS.items():
            if actions.button(visit, t(label), f"{round.name}-{other}", disabled=other == state):
                with actions.attempt(visit):
                    round.set_state(visit.db, other)
                    actions.done(visit, _STATES[other])
        st.markdown(f"**{t(_STATES[state])}**", width="content")
    if round is ANSWERS and state == "closed" and ratings.has_pairs(visit.db):
        st.caption(
            t(
                "Reopening it pauses the second round. Raters have seen other people’s substitutes, "
                "so their new answers would not be independent."
            )
        )
    people_note(visit, round)
    _shortfall(visit, round)
    _held(visit, round)


def in_hand(visit: Visit, round: Round) -> None:
    # Not cached: taking tasks is no change to the campaign.
    t, frame = visit.t, progress.holdings(visit.db, round)
    if frame.empty:
        return
    parts.section(t("Who holds what"))
    st.caption(
        t(
            "These are set aside for each person. They go back to the others when that person signs out or "
            "closes the page, and to anyone who has run out after {minutes} minutes without an answer.",
            minutes=assignment.IDLE_MINUTES,
        )
    )
    held = t("Sentences in hand") if round is ANSWERS else t("Pairs in hand")
    labels = {"annotator": t("Annotator"), "in_hand": held, "last_active": t("Last active")}
    tables.show(visit, f"{round.name}-in-hand", frame, labels)


def people_note(visit: Visit, round: Round, places: int | None = None) -> None:
    """How many people the round takes. It is a warning if there are fewer places."""
    t, quota = visit.t, visit.settings.per_person
    needed = visit.cached(("needed", round.name), lambda: people_needed(visit.db, round))
    if not needed:
        return
    text = t.plural(
        "With a quota of {quota:,} each, this round needs {count:,} person in all.",
        "With a quota of {quota:,} each, this round needs {count:,} people in all.",
        count=needed,
        quota=quota,
    )
    if count := quota - tasks_each(visit.db, round, visit.settings):
        checks = t.plural(
            "The quota includes {count} check.", "The quota includes {count} checks.", count=count
        )
        text = f"{text} {checks}"
    parts.note("warning" if places is not None and places < needed else "info", text)


def _shortfall(visit: Visit, round: Round) -> None:
    t, found = visit.t, ahead(visit, round)
    if found.more_people:
        count = found.lacking
        lacking = (
            t.plural(
                "The people who can still answer will fall {count:,} answer short.",
                "The people who can still answer will fall {count:,} answers short.",
                count=count,
            )
            if round is ANSWERS
            else t.plural(
                "The people who can still rate will fall {count:,} rating short.",
                "The people who can still rate will fall {count:,} ratings short.",
                count=count,
            )
        )
        more = t.plural(
            "It takes at least {count:,} more person.",
            "It takes at least {count:,} more people.",
            count=found.more_people,
        )
        parts.note("info", f"{lacking} {more}")


def _held(visit: Visit, round: Round) -> None:
    t, frame = visit.t, visit.cached(("held", round.name), lambda: holds.table(visit.db, round))
    if frame.empty:
        return
    if round is ANSWERS:
        notice = t.plural(
            "{count:,} answer is stored, and does not count yet.",
            "{count:,} answers are stored, and do not count yet.",
            count=len(frame),
        )
    else:
        notice = t.plural(
            "{count:,} rating is stored, and does not count yet.",
            "{count:,} ratings are stored, and do not count yet.",
            count=len(frame),
        )
    parts.note("warning", notice)
    labels = {"annotator": t("Annotator"), "item": t("Sentence")}
    labels |= {"substitute": t("Substitute")} if round is RATINGS else {}
    labels |= {"held": t("Held"), "standing": t("Would replace"), "reason": t("Why")}
    readable = frame.assign(reason=frame["reason"].map(lambda reason: t(holds.CAUSES[reason])))
    ticked = tables.pick(visit, f"held-{round.name}", readable, labels, by="entry", several=True)
    label = t("Count the ticked ones") if ticked else t("Count them")
    name = f"admit-{round.name}-{hash(tuple(ticked))}"
    if press := actions.button(visit, label, name, shown=ticked or frame["entry"].tolist()):
        with actions.attempt(visit):
            count = holds.admit(visit.db, round, press.shown)
            actions.done(visit, t.plural("{count:,} now counts.", "{count:,} now count.", count=count))
