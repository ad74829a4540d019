"""Sentences in a table: `id,lemma,pos,sentence`."""

import re
from collections.abc import Iterator

from annot.locale import Message
from exports.files import File
from exports.sentences.records import Draft, SentenceFile, checked, part_of_speech
from exports.tables import Table, read_table

_HEADER = "id,lemma,pos,sentence"
_HEAD_TAG = re.compile(r"<(/?)head\s*>", re.IGNORECASE)
# Brackets without a letter, as in […] or [12], belong to the text.
_BRACKETED = re.compile(r"\[((?=[^\[\]]*?[^\W\d_])[^\[\]]*)\]")


def read_sentence_table(file: File) -> SentenceFile:
    table = read_table(file)
    if table.columns("annotator") and table.columns("substitute"):
        raise table.problems.fatal(
            table.header.line,
            Message(
                "this is a table of answers or ratings. Sentences have the columns {header}.", header=_HEADER
            ),
        )
    return SentenceFile(checked(_drafts(table), table.problems), None)


def _drafts(table: Table) -> Iterator[Draft]:
    columns = {
        "id": table.require("id", "item", expected=_HEADER),
        "sentence": table.require("sentence", expected=_HEADER),
        "lemma": table.require("lemma", "target", "word", expected=_HEADER),
    }
    columns |= {role: index for role in ("pos", "target") if (index := table.column(role)) is not None}
    for line, cells in table.cells(list(columns.values())):
        row = dict(zip(columns, cells, strict=True))
        name = _name(row["lemma"].strip(), row.get("pos", "").strip(), row.get("target", "").strip())
        yield Draft(line, row["id"], name, _cut(row["sentence"]))


def _name(lemma: str, pos: str, target: str) -> str:
    """`lemma.pos`, unless a cell already holds a whole name that agrees, such as `stand.n.v`."""
    if not pos:
        return lemma
    pos = part_of_speech(pos) or pos.replace(".", "")
    for name in (target, lemma):
        if name.startswith(lemma) and name.endswith(f".{pos}"):
            return name
    return f"{lemma}.{pos}"


def _cut(sentence: str) -> list[str]:
    pieces = _HEAD_TAG.split(sentence)
    parts, slashes = pieces[::2], pieces[1::2]
    if not slashes:
        return _BRACKETED.split(sentence)
    # Two tags mark a target only if the first opens and the second closes.
    return parts if len(slashes) > 2 or slashes == ["", "/"] else [sentence]
