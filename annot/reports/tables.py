"""A campaign's records as tables, for exports, pages and notebooks."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

import pandas as pd
from sqlite_utils import Database

from annot.campaign import groups
from annot.gold.counted import Study, has_space
from annot.gold.graded import Graded, Grading
from annot.gold.work import Work
from annot.rounds.answer import Word, unpack
from db import answers, people, sentences
from db.connection import reading
from db.people import Person
from db.sentences import Sentence
from exports.gold import GoldLine, item_order


def of_answers(study: Study, pseudonyms: bool = False) -> pd.DataFrame:
    """The standing answers. `substitute` is the lemma after review; `status` says whether it counts."""
    places = {s.n: n for n, s in enumerate(sorted(study.sentences.values(), key=lambda s: item_order(s.id)))}
    names = _names(study.people, pseudonyms)
    rows = []
    for answer in sorted(study.answers, key=lambda a: (places[a.sentence], names[a.person])):
        who, when = (names[answer.person], study.sentences[answer.sentence].id), (answer.ms, answer.at)
        if answer.kind == "none":
            rows.append((*who, "", "", study.left_out(answer) or "none", "", *when))
        for use in study.uses(answer):
            rows.append((*who, use.lemma or use.word.lemma, use.word.typed, use.status, use.word.flag, *when))
    frame = _timed(rows, ["annotator", "item", "substitute", "typed", "status", "flag"], pseudonyms)
    return _with_groups(frame, study.people, names)


def of_history(db: Database) -> pd.DataFrame:
    """Every entry ever received, replaced ones, skips and reports included, in order of arrival."""
    with reading(db):
        everyone = {person.n: person for person in people.everyone(db)}
        items, names = {sentence.n: sentence.id for sentence in sentences.every(db)}, _names(everyone)
        rows = [
            (names[a.person], items[a.sentence], a.kind, *word, a.comment, a.ms, a.at)
            for a in answers.log.history(db)
            for word in unpack(a) or [Word("", "", "")]
        ]
    frame = _timed(rows, ["annotator", "item", "kind", "typed", "lemma", "flag", "comment"])
    return _with_groups(frame, everyone, names)


def of_ratings(grading: Grading, pseudonyms: bool = False) -> pd.DataFrame:
    names = _names(grading.people, pseudonyms)
    places = {
        n: (item_order(grading.sentences[pair.sentence].id), pair.substitute)
        for n, pair in grading.pairs.items()
    }
    rows = []
    for rating in sorted(grading.ratings, key=lambda rating: (places[rating.pair], names[rating.person])):
        pair, status = grading.pairs[rating.pair], grading.left_out(rating) or "counted"
        item = grading.sentences[pair.sentence].id
        rows.append(
            (names[rating.person], item, pair.substitute, rating.rating, status, rating.ms, rating.at)
        )
    frame = _timed(rows, ["annotator", "item", "substitute", "rating", "status"], pseudonyms)
    return _with_groups(frame.astype({"rating": "Int64"}), grading.people, names)


def of_frozen_answers(works: Sequence[Work]) -> pd.DataFrame:
    """A release's answers: the words that counted, under pseudonyms."""
    rows = [
        (work.annotator, answer.item, lemma, typed, "counted" if lemma else "none")
        for work in works
        for answer in work.answers
        for lemma, typed in list(zip(answer.substitutes, answer.typed, strict=True)) or [("", "")]
    ]
    return _frozen(pd.DataFrame(rows, columns=["annotator", "item", "substitute", "typed", "status"]), works)


def of_frozen_ratings(works: Sequence[Work]) -> pd.DataFrame:
    rows = [
        (work.annotator, r.item, r.substitute, r.rating, "counted") for work in works for r in work.ratings
    ]
    frame = pd.DataFrame(rows, columns=["annotator", "item", "substitute", "rating", "status"])
    return _frozen(frame.astype({"rating": "Int64"}), works)


def of_sentences(sentences: Sequence[Sentence]) -> pd.DataFrame:
    """Plain text, with the target's place in code points. What no sentence has gets no column."""
    rows = []
    for s in sentences:
        form = s.form.strip()  # SemDis marks the spaces round its targets too.
        start = len(s.before) + s.form.index(form)
        rows.append((s.id, s.before + s.form + s.after, start, start + len(form), form, s.lemma, s.pos))
    frame = pd.DataFrame(rows, columns=["id", "sentence", "start", "end", "form", "lemma", "pos"])
    if any(s.second for s in sentences):
        starts = [len(s.before + s.form) + s.second_at if s.second else None for s in sentences]
        frame["second_start"] = pd.array(starts, "Int64")
        frame["second_end"] = frame["second_start"] + [len(s.second) for s in sentences]
    for name in ("source", "previous", "next"):
        if any(values := [getattr(s, name) for s in sentences]):
            frame[name] = values
    own = pd.DataFrame([dict(s.extra) for s in sentences], frame.index).fillna("")
    return frame.join(own.rename(columns={name: f"{name}_own" for name in [*frame, "substitutes"]}))


def heaviest_first(line: GoldLine) -> list[tuple[str, float]]:
    return sorted(line.weights, key=lambda entry: (-entry[1], entry[0]))


def of_gold(lines: Iterable[GoldLine]) -> pd.DataFrame:
    rows = [
        (line.item, line.target, word, weight)
        for line in sorted(lines, key=lambda line: item_order(line.item))
        for word, weight in heaviest_first(line)
    ]
    return pd.DataFrame(rows, columns=["item", "target", "substitute", "weight"])


def of_gold_by_sentence(lines: Iterable[GoldLine]) -> pd.DataFrame:
    rows = [
        (line.item, line.target, "; ".join([f"{word} {weight:.3g}" for word, weight in heaviest_first(line)]))
        for line in sorted(lines, key=lambda line: item_order(line.item))
    ]
    return pd.DataFrame(rows, columns=["item", "target", "substitutes"])


def of_corpus(lines: Iterable[GoldLine], sentences: Iterable[Sentence]) -> pd.DataFrame:
    """A gold's size for each part of speech and, on the last row, for `all`."""
    entries = of_gold(lines)
    entries["pos"] = entries["item"].map({sentence.id: sentence.pos for sentence in sentences})
    entries["phrase"] = entries["substitute"].map(has_space)
    both = pd.concat([entries[entries["pos"] != ""].sort_values("pos"), entries.assign(pos="all")])
    frame = both.groupby("pos", sort=False, as_index=False).agg(
        targets=("target", "nunique"),
        sentences=("item", "nunique"),
        entries=("substitute", "size"),
        phrases=("phrase", "sum"),
        weight=("weight", "sum"),
    )
    return frame.assign(entries_per_sentence=frame["entries"] / frame["sentences"])


def of_pool(pool: Iterable[Graded]) -> pd.DataFrame:
    ordered = sorted(pool, key=lambda pair: (item_order(pair.item), pair.substitute))
    return pd.DataFrame(ordered, columns=list(Graded._fields)).astype({"mean": float})


def of_trace(study: Study, sentence: Sentence) -> pd.DataFrame:
    """Every word given for a sentence, and what became of it. `filtered`: the gold's options left it out."""
    weights = dict(study.gold_line(sentence.id, study.sets[sentence.id].values()).weights)
    uses = [use for answer in study.answers if answer.sentence == sentence.n for use in study.uses(answer)]
    rows = [
        (
            use.lemma,
            study.people[use.answer.person].name,
            use.word.typed,
            use.word.lemma,
            "filtered" if use.status == "counted" and use.lemma not in weights else use.status,
            use.decisions,
        )
        for use in sorted(uses, key=lambda use: (-weights.get(use.lemma or "", 0), use.lemma or ""))
    ]
    frame = pd.DataFrame(rows, columns=["entry", "annotator", "typed", "lemma", "status", "decisions"])
    return _with_groups(frame, study.people, _names(study.people))


def of_decisions(study: Study) -> pd.DataFrame:
    names = _names(study.people)
    rows = [
        {
            **asdict(d),
            "decision": d.n,
            "item": study.sentences[d.sentence].id if d.sentence else "",
            "annotator": names.get(d.annotator or 0, ""),
            "author": names.get(d.author, ""),
            "undone_by": names.get(d.undone_by or 0, ""),
            "time": d.at,
        }
        for d in study.decisions
    ]
    columns = (
        "decision action word typed replacement item target annotator author time reason undone_by undone_at"
    )
    frame = pd.DataFrame(rows, columns=columns.split())
    return frame.assign(time=_timestamps(frame["time"]), undone_at=_timestamps(frame["undone_at"]))


def group_of(member: Person | Work) -> str:
    return groups.label(member.group, member.model).text() if member.group else ""


def _timestamps(times: "pd.Series[int]") -> "pd.Series[str]":
    """Stored times as text, to the second, in UTC."""
    distinct = pd.Series(times.dropna().unique())  # The rows of an import share their time.
    texts = pd.to_datetime(distinct, unit="ms").dt.strftime("%Y-%m-%dT%H:%M:%SZ")
    return times.map(dict(zip(distinct, texts, strict=True))).astype(str).fillna("")


def _timed(rows: Sequence[Sequence[object]], columns: list[str], pseudonyms: bool = False) -> pd.DataFrame:
    """Each row ends with its duration and its time, as they are stored."""
    # As objects, the cells share the campaign's strings, where a writer would get a new copy of each.
    frame = pd.DataFrame(rows, columns=[*columns, "seconds", "time"], dtype=object)
    # Who worked at what hour can tell who they are.
    time = "" if pseudonyms else _timestamps(frame["time"].astype(int))
    return frame.assign(seconds=frame["seconds"].astype(float) / 1000, time=time)


def _names(people: dict[int, Person], pseudonyms: bool = False) -> dict[int, str]:
    return {n: person.pseudonym if pseudonyms else person.name for n, person in people.items()}


def _with_groups(frame: pd.DataFrame, people: dict[int, Person], names: dict[int, str]) -> pd.DataFrame:
    if not any(person.group for person in people.values()):
        return frame
    return frame.assign(
        group=frame["annotator"].map({names[n]: group_of(person) for n, person in people.items()})
    )


def _frozen(frame: pd.DataFrame, works: Sequence[Work]) -> pd.DataFrame:
    """With each person's group, in order of sentence."""
    outside = frame["annotator"].isin([work.annotator for work in works if not work.counts])
    frame.loc[outside, "status"] = "group"
    frame["group"] = frame["annotator"].map({work.annotator: group_of(work) for work in works})
    places = {item: n for n, item in enumerate(sorted(frame["item"].unique(), key=item_order))}
    return frame.sort_values("item", key=lambda items: items.map(places), kind="stable", ignore_index=True)
