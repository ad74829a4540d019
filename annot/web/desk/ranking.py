"""A ranking as a chart and a table: live for organisers and, once published, frozen for the teams."""

import pandas as pd
import streamlit as st

from annot.locale import Message
from annot.reports import charts
from annot.scoring.rules import RULES, suited_to
from annot.task import humans, leaderboard, publication, submissions
from annot.task.leaderboard import KINDS, OWN_NAMES, Basis, Board
from annot.task.publication import Results
from annot.web.desk import tables
from annot.web.desk.charts import draw as draw_chart
from annot.web.desk.choices import choice
from annot.web.desk.visit import Visit

# Beyond this, scoring each annotator would keep the page waiting, and is done on request.
_SENTENCES_FOR_HUMANS = 3000


def choose(visit: Visit, release: str | None) -> tuple[bool, Basis]:
    """Which gold, where the release has two, which rules and which measure."""
    t, chosen = visit.t, visit.release(release)
    has_graded = chosen.has("graded")
    graded = has_graded and (
        not chosen.gold() or st.toggle(t("Graded gold"), key="graded", persist_state="session")
    )
    titles = {rules.name: rules.title for rules in suited_to(chosen.gold(graded))}
    usual = leaderboard.usual_basis(chosen, graded).rules
    rules = choice(
        visit, t("Rules", context="of a benchmark"), titles, f"rules-{usual}-{graded}", usual, width=130
    )
    basis = leaderboard.usual_basis(chosen, graded, rules)
    measure = choice(
        visit, t("Measure"), _labels(visit, basis), f"measure-{rules}-{graded}", basis.measure, width=230
    )
    return graded, Basis(rules, measure)


def board(visit: Visit, release: str | None, graded: bool, rules: str, *, submitted: bool = True) -> Board:
    """Without `submitted`, only the baselines are on it."""
    chosen = visit.release(release)
    with_humans = len(chosen.gold(graded)) <= _SENTENCES_FOR_HUMANS or st.session_state.get(
        "with-humans", False
    )

    def compute() -> Board:
        stored = submissions.standing(visit.db) if submitted else []
        return Board(visit.db, chosen, graded, rules, stored=stored, with_humans=with_humans)

    return visit.cached(("board", release, graded, rules, submitted, with_humans), compute)


def ranked(visit: Visit, scored: Board, measure: str) -> Results:
    return visit.cached(("ranking", scored, measure), lambda: publication.of_board(scored, measure))


def draw(visit: Visit, release: str | None, graded: bool, basis: Basis, *, submitted: bool = True) -> None:
    """The live ranking."""
    scored = board(visit, release, graded, basis.rules, submitted=submitted)
    if not scored.entries:
        st.caption(visit.t("There is no run to rank yet."))
        return
    show(visit, ranked(visit, scored, basis.measure))
    if not graded and len(scored.release.gold()) > _SENTENCES_FOR_HUMANS:
        st.toggle(visit.t("Score the annotators too"), key="with-humans")
    if scored.annotators:
        with st.expander(visit.t("Each annotator against the others")):
            labels = {
                "annotator": visit.t("Annotator"),
                "items": visit.t("Sentences"),
                **_labels(visit, basis),
            }
            tables.show(visit, "annotators-against-others", humans.table(scored.annotators), labels)


def show(visit: Visit, results: Results) -> None:
    release, _, basis, signature, ranking = results
    t, rules, title = visit.t, RULES[basis.rules], label(visit, basis)
    frame = named(visit, ranking)
    st.caption(f"{t(rules.measures[basis.measure].meaning or '')} {t('Lines are 95% intervals.')}")
    points = frame[["label", basis.measure, "low", "high", "kind"]]
    kinds = [t(name) for kind, name in KINDS.items() if kind in set(ranking["kind"])]
    stem = f"leaderboard-{release}" if release else "leaderboard"
    draw_chart(visit, charts.intervals(points, title, kinds), stem)
    labels = {"rank": t("Rank"), "run": t("Run"), "kind": t("Kind"), basis.measure: title}
    labels |= {"low": t("From"), "high": t("To"), "level_with": t("Level with")}
    if frame["rated"].notna().any():
        labels["rated"] = t("Guesses rated")
    tables.show(visit, stem, frame, labels | _labels(visit, basis), latex=True)
    st.caption("\n\n".join(map(t, _notes(ranking, signature))))
    with st.expander(t("To cite these scores")):
        st.caption(
            t(
                "Scores with the same signature come from the same gold, mapping and rules, and can be compared."
            )
        )
        st.code(signature, language=None, wrap_lines=True)


def label(visit: Visit, basis: Basis) -> str:
    return visit.t(RULES[basis.rules].measures[basis.measure].label or basis.measure)


def named(visit: Visit, frame: pd.DataFrame) -> pd.DataFrame:
    """With `run` and `kind` in the reader's words, and a `label` that no two rows of a ranking share."""
    pairs = list(zip(frame["kind"], frame["run"], strict=True))
    return frame.assign(
        run=[visit.t(OWN_NAMES[pair]) if pair in OWN_NAMES else pair[1] for pair in pairs],
        label=[name_of(visit, *pair) for pair in pairs],
        kind=[visit.t(KINDS[kind]) for kind, _ in pairs],
    )


def name_of(visit: Visit, kind: str, run: str) -> str:
    return f"[{visit.t(OWN_NAMES[kind, run])}]" if (kind, run) in OWN_NAMES else run


def _labels(visit: Visit, basis: Basis) -> dict[str, str]:
    return {name: label(visit, Basis(basis.rules, name)) for name in RULES[basis.rules].shown}


def _notes(ranking: pd.DataFrame, signature: str) -> list[Message]:
    notes = {
        Message(
            "“Level with” lists the ranks from which a run does not differ significantly (paired "
            "test over target words, p ≥ 0.05, uncorrected)."
        ): True,
        Message(
            "The mean annotator is each annotator scored against the gold of the others. People give few words "
            "and systems ten, so compare them on the first guess only."
        ): "human" in set(ranking["kind"]),
        Message("Ceilings were built from the gold: they are not systems."): "ceiling"
        in set(ranking["kind"]),
        Message("Guesses count as their lemmas."): "|lemmatise:" in signature,
    }
    return [note for note, applies in notes.items() if applies]
