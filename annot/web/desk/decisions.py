"""Taking, listing and undoing decisions on words: what the review page's three views share."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from annot.reports import tables
from annot.review import decisions, queue
from annot.review.decisions import Scope, Verdict
from annot.web.desk import controls, parts
from annot.web.desk.visit import Visit
from db.decisions import Decision
from db.sentences import Sentence

_UNDOABLE_SHOWN = 500


def action_names(visit: Visit) -> dict[str, str]:
    t = visit.t
    return {
        "accept": t("Accept"),
        "correct": t("Correct"),
        "merge": t("Merge"),
        "reject": t("Reject"),
        "keep": t("Keep"),
        "withdraw": t("Withdraw"),
        "exclude": t("Exclude"),
    }


def describe(visit: Visit, decision: Decision) -> str:
    """What was decided, where, by whom, when and why."""
    study, ruling = visit.study, decision.ruling
    what = study.people[ruling.annotator].name if ruling.annotator else ruling.word or ""
    if ruling.replacement:
        what += f" → {ruling.replacement}"
    where = ruling.target or visit.t("campaign")
    if ruling.sentence:
        where = f"{visit.t('sentence')} {study.sentences[ruling.sentence].id}"
    signature = [study.people[decision.author].name, parts.moment(visit, decision.at), decision.reason]
    summary = f"#{decision.n} {action_names(visit)[ruling.action]} {what} ({where})"
    return " · ".join(filter(None, [summary, *signature]))


def scope_and_reason(visit: Visit) -> tuple[Scope, str]:
    t = visit.t
    names = {
        "target": t("the target words shown"),
        "sentence": t("the sentences shown"),
        "campaign": t("the whole campaign"),
    }
    scope = st.selectbox(
        t("A decision covers"),
        decisions.SCOPES,
        1,
        names.__getitem__,
        key="scope",
        persist_state="session",
        width=240,
    )
    return scope, st.text_input(t("Reason (optional)"), key="reason", width=260)


def narrow(visit: Visit, sentences: list[Sentence], scope: Scope, key: str) -> list[Sentence]:
    """Of several sentences or target words, all or the one that the organiser picks."""
    field = "id" if scope == "sentence" else "target"
    options = list(dict.fromkeys(getattr(sentence, field) for sentence in sentences))
    if scope == "campaign" or len(options) < 2:
        return sentences
    every = visit.t("in all {count}", count=len(options))
    chosen = st.selectbox(
        visit.t("Where"),
        options,
        None,
        key=f"where-{scope}-{key}",
        placeholder=every,
        label_visibility="collapsed",
        width=170,
    )
    return [sentence for sentence in sentences if chosen in (None, getattr(sentence, field))]


def decide(visit: Visit, verdicts: Sequence[Verdict], scope: Scope, reason: str) -> None:
    with parts.attempt(visit):
        controls.note_step(decisions.on_words(visit.db, visit.person, verdicts, scope, reason))
        said = [
            f"{v.word} → {v.replacement}" if v.action in ("correct", "merge") else v.word
            for v in verdicts[:5]
        ]
        action = action_names(visit)[verdicts[0].action]
        parts.done(f"{visit.t('Recorded.')} {action} {', '.join(said)}{'…' * (len(verdicts) > 5)}")


def undo_last(visit: Visit) -> None:
    step = st.session_state.get("last step")
    if st.button(
        visit.t("Undo my last step"),
        disabled=step is None,
        icon=":material/undo:",
    ):
        decisions.undo_step(visit.db, visit.person, st.session_state.pop("last step"))
        parts.done(visit.t("Undone."))


def on_any_substitute(visit: Visit) -> None:
    t, names = visit.t, action_names(visit)
    sentences = controls.choose_target(visit)
    uses = [
        use
        for use in queue.uses_in(visit.study, (s.n for s in sentences))
        if use.lemma and use.status == "counted"
    ]
    counts = Counter(use.lemma or "" for use in uses)
    if not counts:
        parts.nothing_yet(visit)
        return
    label = t("Substitutes")
    chosen = st.multiselect(label, sorted(counts), key=parts.fresh_key("substitutes"), placeholder="…")
    holding = {use.answer.sentence for use in uses if use.lemma in chosen}
    shown = [sentence for sentence in sentences if sentence.n in holding]
    if not shown:
        parts.table(visit, "substitutes", [label, t("Times given")], counts.most_common())
        return
    parts.sentences(visit, shown[:20])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        scope, reason = scope_and_reason(visit)
        where = narrow(visit, shown, scope, "any")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        replacement = st.selectbox(
            t("Replace with"),
            sorted(counts),
            None,
            key="replacement",
            placeholder=t("Choose or type"),
            accept_new_options=True,
            width=240,
        )
        change = "merge" if replacement in counts else "correct"
        pressed = [
            action for action in (change, "accept", "reject") if st.button(names[action], key=f"any-{action}")
        ]
    if pressed:
        # The word that the others merge into may be among those chosen.
        words = [word for word in chosen if word != replacement or pressed[0] != "merge"]
        parts.clear("substitutes")
        decide(visit, [Verdict(pressed[0], word, where, replacement) for word in words], scope, reason)


def log(visit: Visit) -> None:
    t, study = visit.t, visit.study
    if not study.decisions:
        parts.note("info", t("No decision has been taken yet."))
        return
    search = st.text_input(t("Search"), key="search-log", width=260).strip().casefold()
    labels = {d.n: describe(visit, d) for d in reversed(study.decisions) if d.undone_at is None}
    found = [n for n, label in labels.items() if search in label.casefold()][:_UNDOABLE_SHOWN]
    chosen = st.multiselect(
        t("Decisions in force"),
        found,
        format_func=labels.__getitem__,
        key=parts.fresh_key("undo"),
        placeholder="…",
    )
    if st.button(t("Undo these decisions"), disabled=not chosen):
        decisions.undo(visit.db, visit.person, chosen)
        controls.note_step(None)
        parts.clear("undo")
        parts.done(t("Undone."))
    table = tables.of_decisions(study, reversed(study.decisions))
    parts.table(visit, "decisions", table.columns, list(table.rows))
