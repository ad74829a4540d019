"""The answers behind the figures, laid out to be read: one person's, or one sentence's."""

from collections import Counter

import pandas as pd

from annot.gold.counted import Study
from annot.locale import Joined, Message
from db.answers import Answer
from db.sentences import Sentence

_OTHERS_SHOWN = 4
_NOTES = {
    "none": Message("none fits"),
    "skip": Message("skipped"),
    "report": Message("reported"),
    "excluded": Message("excluded"),
    "group": Message("its group is not in the gold"),
}


def excerpt(sentence: Sentence, reach: int) -> str:
    """The target in brackets, with at most `reach` characters on each side."""
    first, *middle, last = sentence.parts
    first = f"…{first[-reach:]}" if len(first) > reach else first
    last = f"{last[:reach]}…" if len(last) > reach else last
    text = "".join(f"[{part}]" if n % 2 else part for n, part in enumerate((first, *middle, last)))
    return " ".join(text.split())


def of_sentence(study: Study, sentence: int) -> pd.DataFrame:
    rows = [
        (study.people[a.person].name, ", ".join(study.lemmas(a)), _typed(study, a), _note(study, a))
        for a in study.answers
        if a.sentence == sentence
    ]
    return pd.DataFrame(rows, columns=["annotator", "substitutes", "typed", "note"]).sort_values("annotator")


def of_person(study: Study, person: int) -> pd.DataFrame:
    """In the order answered, each beside the commonest words of the others."""
    name, rows = study.people[person].name, []
    for answer in sorted((a for a in study.answers if a.person == person), key=lambda a: a.at):
        sentence = study.sentences[answer.sentence]
        given = study.sets.get(sentence.id, {})
        others = Counter(sorted(word for other in given if other != name for word in given[other]))
        rows.append(
            (
                sentence.id,
                excerpt(sentence, 35),
                _typed(study, answer),
                ", ".join(word for word, _ in others.most_common(_OTHERS_SHOWN)),
                None if answer.ms is None else round(answer.ms / 1000),
                _note(study, answer),
            )
        )
    table = pd.DataFrame(rows, columns=["item", "excerpt", "typed", "others", "seconds", "note"])
    return table.astype({"seconds": "Int64"})


def _typed(study: Study, answer: Answer) -> str:
    return ", ".join(use.word.typed for use in study.uses(answer))


def _note(study: Study, answer: Answer) -> Message:
    model = Message("model") if study.people[answer.person].model else None
    notes = (model, _NOTES.get(answer.kind), answer.comment, _NOTES.get(study.left_out(answer) or ""))
    return Joined([note for note in notes if note], " · ")
