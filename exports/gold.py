"""Golds in and out of files: the one registry of their layouts."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import msgspec

from annot.errors import FileError
from annot.locale import Message
from exports.archives import is_zip, unpack
from exports.benchmarks import semdis_gold, swords, tsar
from exports.benchmarks.lines import first_lines, quoted, refuse_oversized
from exports.benchmarks.records import Gold, GoldLine, Placed, item_order, lemma_and_pos, target_key, text_key
from exports.benchmarks.semdis_gold import official_script_problems, write_gold
from exports.files import File
from exports.problems import Problems

__all__ = [
    "LAYOUTS",
    "Gold",
    "GoldLine",
    "dump_gold",
    "item_order",
    "lemma_and_pos",
    "load_gold",
    "official_script_problems",
    "placed",
    "read_gold",
    "with_forms",
    "write_gold",
    "write_layout",
]

_WEIGHT_COLUMN = re.compile(r"\b(weight|poids|mean|moyenne)\b", re.IGNORECASE)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Layout(NamedTuple):
    suffix: str
    holds: Callable[[str], bool]
    read: Callable[[str, str], Gold]
    write: Callable[[Gold, Mapping[str, Placed]], str]


def _has_colons(text: str) -> bool:
    lines = first_lines(text)
    return 2 * sum("::" in line for line in lines) > len(lines)


LAYOUTS = {
    "swords": Layout(".json", swords.holds_sentences, swords.read_gold, swords.write_gold),
    "tsar": Layout(".tsv", tsar.holds_sentences, tsar.read_gold, tsar.write_gold),
    "semdis": Layout(
        ".txt", _has_colons, semdis_gold.read_gold, lambda gold, _: write_gold(gold, gold.graded)
    ),
}


def read_gold(file: File) -> Gold:
    """A gold in one of LAYOUTS or as a table, alone or compressed. Its content tells which."""
    member, *others = unpack(file)
    if others:
        raise FileError(file.name, Message("this archive holds several files. Unpack it and give the gold."))
    gold = _read(member)
    if not any(weight for line in gold for _, weight in line.weights):
        empty = Message(
            "there is no substitute in this gold. Its lines should look like “{example}”.",
            example=semdis_gold.EXAMPLE,
        )
        raise FileError(file.name, empty)
    return gold


def _read(file: File) -> Gold:
    if not is_zip(file) and not file.data.startswith(_OLD_OFFICE):
        refuse_oversized(file.name, [file])
        text = file.text()
        for layout in LAYOUTS.values():
            if layout.holds(text):
                return layout.read(file.name, text)
        if not any(map(_WEIGHT_COLUMN.search, first_lines(text))):
            return semdis_gold.read_gold(file.name, text)  # Its errors say what a gold looks like.
    from exports.benchmarks import gold_table  # Spreadsheet libraries are slow to import.

    return gold_table.read_gold(file)


def write_layout(gold: Gold, layout: str, sentences: Iterable[Placed]) -> str:
    """The gold in one of LAYOUTS. `sentences` must hold each of its sentences."""
    return LAYOUTS[layout].write(gold, {sentence.id: sentence for sentence in sentences})


def placed(gold: Gold, sentences: Iterable[Placed], name: str) -> Gold:
    """The gold of a file, under the ids and targets of a campaign's sentences.

    A gold that holds its sentences' text finds them by it, and any other by id.
    """
    by_id = {sentence.id: sentence for sentence in sentences}
    by_text = {text_key(sentence): sentence for sentence in by_id.values()} if gold.contexts else {}
    problems, pairs, taken = Problems(name), [], set()
    for line in gold:
        found = by_id.get(line.item)
        if context := gold.contexts.get(line.item):
            if not found or text_key(found) != text_key(context):
                found = by_text.get(text_key(context))
        elif found and line.target and target_key(found.target) != target_key(line.target):
            found = None
        if found and found.id not in taken:
            taken.add(found.id)
            pairs.append((line, found))
        else:
            unknown = Message(
                "the campaign has no sentence {item} for {target}. Is this the gold of other sentences?",
                item=quoted(line.item),
                target=quoted(line.target),
            )
            problems.add(context.line or None if context else None, unknown)
    problems.check()
    heads = {f"{line.target} {line.item}": f"{found.target} {found.id}" for line, found in pairs}
    ids = {line.item: found.id for line, found in pairs}
    return replace(
        gold,
        lines=[GoldLine(found.id, found.target, line.weights) for line, found in pairs],
        contexts={},
        forms={ids[item]: form for item, form in gold.forms.items()},
        votes={ids[item]: votes for item, votes in gold.votes.items()},
        written={heads[head]: entries for head, entries in gold.written.items()},
    )


def with_forms(gold: Gold, sentences: Iterable[Placed]) -> Gold:
    """A campaign's gold, knowing how each sentence spells its target, as its TSAR or Swords export would."""
    return replace(
        gold, forms={**{sentence.id: sentence.form.strip() for sentence in sentences}, **gold.forms}
    )


def dump_gold(gold: Gold) -> str:
    """All that scoring needs of a placed gold, for a release to keep."""
    return msgspec.json.encode(replace(gold, warnings=[])).decode()


def load_gold(text: str) -> Gold:
    """What `dump_gold` or `write_gold` wrote. It was checked before it was stored, and is not judged again."""
    if not text.startswith('{"kind":'):
        return semdis_gold.read_gold("gold", text, checked=True)
    return msgspec.json.decode(text, type=Gold)
