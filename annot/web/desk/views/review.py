"""What needs a human eye?"""

from collections import Counter

import streamlit as st

from annot.review import queue
from annot.review.decisions import Scope, Verdict
from annot.review.queue import Doubt
from annot.web.desk import controls, decisions, parts
from annot.web.desk.visit import Visit

_PAGE = 6
_SENTENCES_SHOWN = 3
_CHOICES = 500


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Review"),
        t(
            "What people typed never changes. A decision applies on top of it, to later answers too, "
            "and can be undone."
        ),
    )
    views = {
        "queue": t("To review"),
        "any": t("Any substitute"),
        "log": t("Decisions"),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        view = st.segmented_control(
            t("View"),
            views,
            default="queue",
            required=True,
            format_func=views.__getitem__,
            key="view",
            bind="query-params",
            label_visibility="collapsed",
        )
        decisions.undo_last(visit)
    if view == "queue":
        _queue(visit)
    elif view == "any":
        decisions.on_any_substitute(visit)
    else:
        decisions.log(visit)


def _flag_names(visit: Visit) -> dict[str, str]:
    t = visit.t
    return {
        "unknown": t("unknown word"),
        "pos": t("another part of speech"),
        "ambiguous": t("ambiguous lemma"),
        "phrase": t("phrase"),
        "near_duplicate": t("near-duplicate"),
        "inflected": t("perhaps inflected"),
    }


def _queue(visit: Visit) -> None:
    t, names = visit.t, _flag_names(visit)
    reported = queue.reported(visit.study)
    if not visit.doubts and not reported:
        if visit.study.answers:
            parts.note("success", t("Nothing is waiting for review."))
        else:
            parts.nothing_yet(visit)
        return
    counts = Counter(doubt.flag for doubt in visit.doubts)
    waiting = [f"{names[flag]}: {counts[flag]}" for flag in queue.FLAGS if counts[flag]]
    waiting += [f"{t('reported sentences')}: {len(reported)}"] * bool(reported)
    st.caption(" · ".join(waiting).replace(":", t(":")))
    for n, reports in list(reported.items())[:_PAGE]:
        with st.container(border=True):
            parts.sentences(visit, [visit.study.sentences[n]])
            st.text(
                "\n".join(
                    f"{t('Reported by')} {visit.study.people[r.person].name} — {r.comment}" for r in reports
                )
            )
            controls.withdrawal(visit, visit.study.sentences[n], keepable=True)
    if visit.doubts:
        _words(visit, names)


def _words(visit: Visit, names: dict[str, str]) -> None:
    t = visit.t
    with st.container(horizontal=True, vertical_alignment="bottom"):
        flag = st.selectbox(
            t("Show"),
            queue.FLAGS,
            None,
            names.__getitem__,
            key="flag",
            placeholder=t("all"),
            width=200,
        )
        search = st.text_input(t("Search"), key="search", width=160).strip().casefold()
        scope, reason = decisions.scope_and_reason(visit)
    doubts = [
        d for d in visit.doubts if flag in (None, d.flag) and search in f"{d.word} {d.typed or ''}".casefold()
    ]
    if not doubts:
        st.caption(t("No word matches."))
        return
    with st.expander(t("Several at once"), key="bulk", on_change="rerun") as bulk:
        if bulk.open:
            _bulk(visit, doubts[:_CHOICES], scope, reason)
    cards, pages = st.container(), -(-len(doubts) // _PAGE)
    page = st.pagination(pages, key=f"page-{flag}-{search}") if pages > 1 else 1
    with cards:
        for doubt in doubts[(page - 1) * _PAGE : page * _PAGE]:
            with st.container(border=True, key=f"doubt-{_key(doubt)}"):
                _card(visit, doubt, names[doubt.flag], scope, reason)


def _key(doubt: Doubt) -> str:
    """Not its rank, which moves as answers come in: a click must reach the word that was on screen."""
    return f"{doubt.word}-{doubt.pos}-{doubt.flag}-{doubt.typed or ''}"


def _verdict(visit: Visit, doubt: Doubt, action: str, replacement: str | None = None) -> Verdict:
    action = "merge" if action == "correct" and replacement == doubt.twin else action
    return Verdict(
        action, doubt.word, [visit.study.sentences[n] for n in doubt.sentences], replacement, doubt.typed
    )


def _card(visit: Visit, doubt: Doubt, flag_name: str, scope: Scope, reason: str) -> None:
    t, key = visit.t, _key(doubt)
    word = f"{doubt.typed} → {doubt.word}" if doubt.typed else doubt.word
    parts.title(word, f"{flag_name} · {visit.pos(doubt.pos)} · ×{doubt.uses}")
    sentences = [visit.study.sentences[n] for n in doubt.sentences]
    parts.sentences(visit, sentences[:_SENTENCES_SHOWN])
    if len(sentences) > _SENTENCES_SHOWN:
        more = len(sentences) - _SENTENCES_SHOWN
        st.caption(t("… and {more} more.", more=more))
    offered = queue.suggestions(doubt, visit.settings.language)
    with st.container(horizontal=True, vertical_alignment="center"):
        where = decisions.narrow(visit, sentences, scope, key)
        replacement = st.selectbox(
            t("Replace with"),
            offered,
            0 if offered else None,
            key=f"with-{key}",
            placeholder=t("Type a replacement"),
            accept_new_options=True,
            label_visibility="collapsed",
            width=230,
        )
        labels = {
            "correct": t("Merge") if doubt.twin else t("Correct"),
            "accept": t("Accept as it is"),
            "reject": t("Reject"),
        }
        pressed = [action for action, label in labels.items() if st.button(label, key=f"{action}-{key}")]
    if pressed:
        decisions.decide(
            visit, [_verdict(visit, doubt, pressed[0], replacement)._replace(sentences=where)], scope, reason
        )


def _bulk(visit: Visit, doubts: list[Doubt], scope: Scope, reason: str) -> None:
    t, by_key = visit.t, {_key(doubt): doubt for doubt in doubts}
    first = {
        key: next(iter(queue.suggestions(doubt, visit.settings.language)), None)
        for key, doubt in by_key.items()
    }

    def label(key: str) -> str:
        doubt = by_key[key]
        return (
            f"{doubt.typed or doubt.word} ({visit.pos(doubt.pos)}){f' → {first[key]}' if first[key] else ''}"
        )

    chosen = st.multiselect(
        t("Words"), list(by_key), format_func=label, key=parts.fresh_key("words"), placeholder="…"
    )
    labels = {
        "correct": t("Apply their suggestions"),
        "accept": t("Accept them"),
        "reject": t("Reject them"),
    }
    with st.container(horizontal=True):
        pressed = [action for action, text in labels.items() if st.button(text, disabled=not chosen)]
    if pressed:
        verdicts = [
            _verdict(visit, by_key[key], pressed[0], first[key])
            for key in chosen
            if first[key] or pressed[0] != "correct"
        ]
        parts.clear("words")
        decisions.decide(visit, verdicts, scope, reason)
