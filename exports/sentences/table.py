"""Sentences in a table: `id,lemma,pos,sentence`, and any columns of the organiser's own."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pandas as pd

from annot.locale import Message
from annot.sentence import Sentence
from exports.files import File
from exports.problems import shown
from exports.sentences.records import NO_POS, Draft, SentenceFile, checked, cut, part_of_speech, tagged
from exports.tables import Table, read_table
from exports.tables.names import fold

_HEADER = "id,lemma,pos,sentence"
_CARRIED = ("source", "previous", "next")
_OFFSETS = ("start", "end", "second_start", "second_end")
_DERIVED = ("form", "substitutes")
_NAMING_ID = re.compile(r"([^\W\d]+)\.[nvar](?:[._-]?\d+)?")


def read_sentence_table(file: File) -> SentenceFile:
    table = read_table(file, "items")
    if table.columns("annotator") and table.columns("substitute"):
        raise table.refusal(
            Message(
                "this is a table of answers or ratings. Sentences have the columns {header}.", header=_HEADER
            )
        )
    return checked(_drafts(table), table.problems)


def sentence_table(sentences: Sequence[Sentence]) -> pd.DataFrame:
    """The table that gives these sentences back. A column that none of them fills is left out."""
    carried = [name for name in _CARRIED if any(getattr(s, name) for s in sentences)]
    rows = [
        {
            "id": s.id,
            "lemma": s.lemma,
            "pos": s.pos or NO_POS,
            "sentence": tagged(s.parts),
            "target": s.target,
        }
        | {name: getattr(s, name) for name in carried}
        | dict(s.extra)
        for s in sentences
    ]
    return pd.DataFrame(rows, columns=None if rows else [*_HEADER.split(","), "target"]).fillna("")


def _drafts(table: Table) -> Iterator[Draft]:
    columns = {
        "id": table.require("id", "item", expected=_HEADER),
        "sentence": table.require("sentence", expected=_HEADER),
        "lemma": table.require("lemma", "target", "word", expected=_HEADER),
    }
    columns |= {role: at for role in ("pos", "target", *_CARRIED) if (at := table.column(role)) is not None}
    if all(name in table.names for name in _OFFSETS[:2]):
        columns |= {name: table.names.index(name) for name in _OFFSETS if name in table.names}
    # The rows of a data set repeat the target's form, and hold the gold.
    others = (at for at, name in enumerate(table.names) if "start" not in columns or name not in _DERIVED)
    own = table.named(at for at in others if at not in columns.values())
    for line, cells in table.cells(list(columns.values()), as_shown=list(own.values())):
        row = dict(zip(columns, cells, strict=False))
        lemma, pos, target = (row.get(role, "").strip() for role in ("lemma", "pos", "target"))
        _compare_names(line, row["id"], lemma, target, table)
        has_pos = pos != NO_POS and bool(pos or "start" not in row)
        name = lemma if pos in ("", NO_POS) else _name(lemma, pos, target)
        carried = {role: row[role].strip() for role in _CARRIED if role in row}
        values = map(str.strip, cells[len(columns) :])
        extra = tuple((column, value) for column, value in zip(own, values, strict=True) if value)
        yield Draft(line, row["id"], name, _parts(row), has_pos, carried | {"extra": extra})


def _parts(row: dict[str, str]) -> list[str]:
    """The target is marked in the text, or else placed by offsets in code points."""
    text = row["sentence"]
    edges = [int(cell) for name in _OFFSETS if (cell := row.get(name, "").strip()[:9]).isdecimal()]
    if len(edges) not in (2, 4) or edges != sorted(edges) or edges[-1] > len(text) or "<head>" in text:
        return cut(text)
    return [text[start:end] for start, end in pairwise([0, *edges, len(text)])]


def _name(lemma: str, pos: str, target: str) -> str:
    """`lemma.pos`, unless a cell already holds a whole name that agrees, such as `stand.n.v`."""
    pos = part_of_speech(pos) or pos.replace(".", "")
    for name in (target, lemma):
        if name.startswith(lemma) and name.endswith(f".{pos}"):
            return name
    return f"{lemma}.{pos}"


def _compare_names(line: int, item: str, lemma: str, target: str, table: Table) -> None:
    """A column sorted alone, or filled down too far, shows where an id such as `clair.a.3` names the lemma."""
    for name in (item.strip(), target):
        if (found := _NAMING_ID.fullmatch(name)) and fold(found[1]) != fold(lemma.partition(".")[0]):
            message = Message(
                "the lemma “{lemma}” contradicts “{name}”.", lemma=shown(lemma), name=shown(name)
            )
            table.problems.warn(line, message)
