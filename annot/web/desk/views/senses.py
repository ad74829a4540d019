"""Which senses does a target word show?"""

import streamlit as st

from annot.agreement import senses
from annot.web.desk import charts, controls, parts
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t, study = visit.t, visit.study
    parts.heading(
        t("Target words"),
        t(
            "Sentences that share substitutes sit together, so each block is a sense. A cell counts "
            "annotators."
        ),
    )
    grid = senses.grid(study, [sentence.id for sentence in controls.choose_target(visit)])
    if not grid.items:
        parts.nothing_yet(visit)
        return
    labels = {item: parts.excerpt(study.active[item], 14) for item in grid.items}
    cells = [
        (label, word, n)
        for item, label in labels.items()
        for word in grid.substitutes
        if (n := grid.counts[item][word])
    ]
    charts.heat_map(cells, list(labels.values()), grid.substitutes, t("Substitute"), "d")
    st.caption(
        t(
            "At most {max_sentences} sentences and the {max_substitutes} most frequent substitutes; "
            "the table has all.",
            max_sentences=senses.MAX_SENTENCES,
            max_substitutes=senses.MAX_SUBSTITUTES,
        )
    )
    parts.sentences(visit, (study.active[item] for item in grid.items))
    rows = [
        (item, word, n)
        for item, counts in grid.counts.items()
        for word, n in sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
    ]
    parts.table(
        visit,
        "senses",
        [t("Sentence"), t("Substitute"), t("Annotators")],
        rows,
    )
