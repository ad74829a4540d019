"""A release as a data set for Hugging Face, Zenodo or Ortolang: the same bytes each time, no name, no time."""

import hashlib
from collections.abc import Iterable, Sequence

import msgspec
import pandas as pd
from sqlite_utils import Database

from annot.errors import Refusal
from annot.gold import releases
from annot.gold.releases import Release
from annot.gold.work import Work
from annot.reports import card, datasheet, statements, tables
from db.sentences import Sentence
from exports.archives import write_zip
from exports.files import File
from exports.gold import Gold, item_order, write_gold
from exports.sentences import write_sentences_xml


def build(db: Database, release: Release, dev_share: float = 0, seed: int = 0) -> bytes:
    sentences, stated = sentences_of(db, release), statements.of(db, release)
    table = tables.of_sentences(sentences)
    # What Hugging Face calls configurations. Each row has the `id` of its sentence.
    configs = {
        "gold": _gold(release.gold(), table),
        "graded": _gold(release.gold(graded=True), table),
        "answers": _answers(release.works),
        "ratings": _ratings(release.works),
    }
    data: dict[str, bytes] = {}
    files: dict[str, str] = {}
    paths: dict[str, dict[str, str]] = {name: {} for name, rows in configs.items() if rows}
    for split, members in splits(sentences, dev_share, seed).items():
        places = {sentence.id: place for place, sentence in enumerate(members)}
        for name in paths:
            if rows := [row for row in configs[name] if row["id"] in places]:
                rows.sort(key=lambda row: places[row["id"]])
                paths[name][split] = path = f"data/{name}/{split}.jsonl"
                data[path] = msgspec.json.Encoder().encode_lines(rows)
        files |= _for_scorers(release, members, split if dev_share else None)
    files["README.md"] = card.readme(release, stated, configs, paths, seed if dev_share else None)
    files["CITATION.cff"] = card.citation(release.facts, stated)
    for tongue in next(iter(release.facts.get("procedure", {}).get("guidelines", {}).values()), ()):
        files[f"guidelines/{tongue}.md"] = "\n\n".join(datasheet.guidelines(release.facts, tongue)) + "\n"
    data |= {name: content.encode() for name, content in files.items()}
    return write_zip([File(name, data[name]) for name in sorted(data)])


def sentences_of(db: Database, release: Release) -> list[Sentence]:
    """Those that someone worked on, in order of id."""
    used = release.items() | {answer.item for work in release.works for answer in work.answers}
    return sorted(
        (s for s in releases.sentences(db, release) if s.id in used), key=lambda s: item_order(s.id)
    )


def splits(sentences: Sequence[Sentence], dev_share: float, seed: int) -> dict[str, list[Sentence]]:
    """No target word is in both, and each part of speech gives its share of them to dev."""
    if not dev_share:
        return {"test": list(sentences)}
    # A hash, because `random` does not promise the same order in every version of Python.
    drawn = sorted(
        {(s.pos, hashlib.sha256(f"{seed} {s.target}".encode()).digest(), s.target) for s in sentences}
    )
    dev = {
        target
        for place, (_, _, target) in enumerate(drawn)
        if int((place + 1) * dev_share + 0.5) > int(place * dev_share + 0.5)
    }
    if len(dev) in (0, len(drawn)):
        raise Refusal(
            "With this share, dev or test would be empty: the number of target words is {targets}.",
            targets=len(drawn),
        )
    return {
        "dev": [sentence for sentence in sentences if sentence.target in dev],
        "test": [sentence for sentence in sentences if sentence.target not in dev],
    }


def _gold(gold: Gold, sentences: pd.DataFrame) -> list[card.Row]:
    number = float if gold.graded else int
    weighted = {
        line.item: [
            {"substitute": word, "weight": number(weight)} for word, weight in tables.heaviest_first(line)
        ]
        for line in gold
    }
    rows = sentences[sentences["id"].isin(weighted)]
    return rows.assign(substitutes=rows["id"].map(weighted)).to_dict("records")


def _answers(works: Iterable[Work]) -> list[card.Row]:
    return [
        {"id": answer.item, **_person(work), "substitutes": answer.substitutes, "typed": answer.typed}
        for work in works
        for answer in work.answers
    ]


def _ratings(works: Iterable[Work]) -> list[card.Row]:
    return [
        {"id": rated.item, **_person(work), "substitute": rated.substitute, "rating": rated.rating}
        for work in works
        for rated in sorted(work.ratings, key=lambda rated: rated.substitute)  # Not in the order of the work.
    ]


def _person(work: Work) -> card.Row:
    return {"annotator": work.annotator, "group": work.group, "model": work.model, "counts": work.counts}


def _for_scorers(release: Release, sentences: Sequence[Sentence], split: str | None) -> dict[str, str]:
    items, language = {sentence.id for sentence in sentences}, release.facts["settings"]["language"]
    files = {
        "sentences.xml": write_sentences_xml(sentences, language),
        "mapping.txt": release.text("mapping"),
    }
    for part, graded in (("gold", False), ("graded", True)):
        lines = [line for line in release.gold(graded) if line.item in items]
        files[f"{part}.txt"] = write_gold(lines, graded) if split else release.text(part)
    folder = f"scoring/{split}" if split else "scoring"
    return {f"{folder}/{name}": content for name, content in files.items() if content}
