"""How far do annotators agree, and are there enough of them?"""

import streamlit as st

from annot import agreement
from annot.agreement import Measure, figures
from annot.reports.labels import MEASURE_NAMES
from annot.web.desk import charts, parts
from annot.web.desk.visit import Visit

_CHARTED = 40
_MEANINGS = {
    "pairwise": (
        "Of all the words that two annotators gave for a sentence, the share that both gave.",
        "Parmi les mots donnés par deux annotateurs pour une phrase, la part donnée par les deux.",
    ),
    "mode_agreement": (
        "The share of answers that hold their sentence’s most frequent substitute.",
        "La part des réponses qui contiennent le substitut le plus fréquent de leur phrase.",
    ),
    "alpha_masi": (
        "Agreement on whole answers, with partial credit: 0 is chance, 1 is identical answers.",
        "L’accord sur les réponses entières, même partiel : 0 pour le hasard, 1 pour l’identité.",
    ),
    "alpha_choice": (
        "Agreement beyond chance on which of a target word’s substitutes suit each sentence.",
        "L’accord, au-delà du hasard, sur les substituts d’un mot cible qui conviennent à chaque phrase.",
    ),
}


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Agreement", "Accord"),
        t("How far do annotators agree?", "À quel point les annotateurs s’accordent-ils ?"),
    )
    overall = visit.cached("agreement", lambda: agreement.agreement(visit.sets, intervals=True))
    for column, name in zip(st.columns(4), figures.MEASURES, strict=True):
        with column:
            parts.measure(visit, name, getattr(overall, name), t(*_MEANINGS[name]))
    if not overall.items:
        parts.note(
            "info",
            t(
                "Agreement needs two annotators on the same sentence. Invite more under People.",
                "L’accord demande deux annotateurs sur une même phrase. Invitez-en d’autres (Personnes).",
            ),
        )
        return
    st.caption(
        t(
            f"Over {overall.items} sentences and {overall.pairs} pairs of answers. Substitution has many right "
            "answers: eight careful annotators of English reach a pairwise agreement of 0.26 (data of Erk, "
            "McCarthy and Gaylord, 2013). The usual “α above 0.8” does not apply.",
            f"Sur {overall.items} phrases et {overall.pairs} paires de réponses. La substitution admet beaucoup de "
            "bonnes réponses : en anglais, huit annotateurs soigneux atteignent un accord par paires de 0,26 "
            "(données d’Erk, McCarthy et Gaylord, 2013). Le seuil usuel « α > 0,8 » ne s’applique pas.",
        )
    )
    views = {
        "pos": t("By part of speech", "Par catégorie"),
        "word": t("By target word", "Par mot cible"),
        "enough": t("Do I have enough annotators?", "Ai-je assez d’annotateurs ?"),
    }
    view = st.segmented_control(
        t("Detail", "Détail"),
        views,
        default="pos",
        required=True,
        format_func=views.__getitem__,
        key="detail",
        bind="query-params",
        label_visibility="collapsed",
    )
    if view == "enough":
        _enough(visit)
    else:
        _breakdown(visit, "pos" if view == "pos" else "word")


def _breakdown(visit: Visit, by: figures.Grouping) -> None:
    t = visit.t
    groups = figures.groups(visit.study.active.values(), by)
    found = visit.cached(
        ("agreement", by), lambda: agreement.agreement_by(visit.sets, groups, intervals=True)
    )
    named = {visit.pos(name) if by == "pos" else name: one for name, one in found.items()}
    titles = {name: t(*MEASURE_NAMES[name]) for name in figures.MEASURES}
    chosen = st.selectbox(
        t("Measure", "Mesure"), list(titles), format_func=titles.__getitem__, key="measure", width=320
    )
    measures: list[tuple[str, Measure]] = [(label, getattr(one, chosen)) for label, one in named.items()]
    points = sorted(
        ((label, m.value, m.low, m.high, "") for label, m in measures if m.value is not None),
        key=lambda p: p[1],
    )
    if len(points) > _CHARTED:
        st.caption(
            t(
                f"The {_CHARTED} lowest; the table has them all.",
                f"Les {_CHARTED} plus bas ; le tableau les donne tous.",
            )
        )
    if points:
        charts.intervals(points[:_CHARTED], f"{titles[chosen]} ({t('95% interval', 'intervalle à 95 %')})")
    columns = [t("Group", "Groupe"), t("Sentences", "Phrases"), *figures.MEASURES]
    columns += [f"{name} {end}" for name in figures.MEASURES for end in (t("low", "min"), t("high", "max"))]
    rows = []
    for label, one in named.items():
        four = [getattr(one, name) for name in figures.MEASURES]
        rows.append(
            [label, one.items, *(m.value for m in four), *(end for m in four for end in (m.low, m.high))]
        )
    parts.table(visit, f"agreement-by-{by}", columns, rows)
    st.caption(
        t(
            "— is undefined: too few answers, or all the same.",
            "— : non défini, faute de réponses assez nombreuses ou variées.",
        )
    )


def _enough(visit: Visit) -> None:
    t = visit.t
    points = visit.cached("saturation", lambda: agreement.saturation(visit.sets))
    last, annotators = points[-1], t("Annotators", "Annotateurs")
    added = visit.number(last.new_substitutes, 2)
    st.write(
        t(
            f"Annotator number {last.annotators} still adds **{added}** new substitutes per sentence. "
            "You have enough when the left curve flattens and the right one levels off before its last point, "
            "which is 1 by construction.",
            f"L’annotateur n° {last.annotators} apporte encore **{added}** substitut nouveau par phrase. "
            "Vous en avez assez quand la courbe de gauche s’aplatit et que celle de droite plafonne avant son "
            "dernier point, qui vaut 1 par construction.",
        )
    )
    distinct, stable = (
        t("Distinct substitutes per sentence", "Substituts distincts par phrase"),
        t("Mode already the final one", "Mode déjà définitif"),
    )
    left, right = st.columns(2)
    with left:
        charts.line([(p.annotators, p.substitutes) for p in points], annotators, distinct)
    with right:
        charts.line([(p.annotators, p.mode_stability.value) for p in points], annotators, stable)
    columns = [
        annotators,
        t("Sentences", "Phrases"),
        distinct,
        t("Added by the last", "Apport du dernier"),
        stable,
    ]
    parts.table(visit, "saturation", columns, [(*p[:4], p.mode_stability.value) for p in points])
