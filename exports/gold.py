"""The gold file: `aisé.a 2 ::  riche 7; fortuné 6;`, each weight a number of judges or a mean rating."""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from annot.errors import FileError
from annot.locale import Message
from exports.files import File
from exports.semdis_lines import (
    UnreadableLine,
    first_few,
    numbered_lines,
    parse_lines,
    quoted,
    split_line,
    write_head,
)

EXAMPLE = "aisé.a 2 :: riche 7; fortuné 6;"

_WEIGHT = re.compile(r"[0-9]{1,9}([.,][0-9]+)?(e-[0-9]{1,2})?")
_WEIGHT_INSIDE = re.compile(r"\s[0-9][0-9.]*[\s,|]")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


class GoldLine(NamedTuple):
    """One sentence. A number of judges is an `int`; a mean rating is a `float`, even when it is whole."""

    item: str
    target: str
    weights: tuple[tuple[str, float], ...]


def read_gold(file: File, *, keep_stray_spaces: bool = False) -> list[GoldLine]:
    """A counted, graded or SemEval gold, in the order of the file.

    SemEval's gold has lines like `pale 4;pale  1;`. These are one word of weight 5, unless
    `keep_stray_spaces` keeps them apart as SemEval's scripts do.
    """
    first_seen: dict[str, int] = {}

    def parse(number: int, line: str) -> GoldLine:
        item, target, entries = split_line(line, EXAMPLE)
        if (first := first_seen.setdefault(item, number)) != number:
            raise UnreadableLine(
                "sentence {item} is already on line {first}. Keep one of the two.",
                item=quoted(item),
                first=first,
            )
        return GoldLine(item, target, _weights(entries, keep_stray_spaces))

    lines = parse_lines(file.name, numbered_lines(file), parse)
    if not any(weight for line in lines for _, weight in line.weights):
        raise FileError(
            file.name,
            Message(
                "there is no substitute in this gold. Its lines should look like “{example}”.",
                example=EXAMPLE,
            ),
        )
    return lines


def _weights(entries: str, keep_stray_spaces: bool) -> tuple[tuple[str, float], ...]:
    if ";" not in entries and _WEIGHT_INSIDE.search(entries.strip()):
        raise UnreadableLine(
            "{entries} looks like several substitutes. End each with “;”, like “{example}”.",
            entries=quoted(entries),
            example=EXAMPLE,
        )
    weights: dict[str, float] = {}
    written: set[str] = set()
    for entry in filter(None, map(str.strip, entries.split(";"))):
        spelling, weight = _entry(entry)
        word = spelling if keep_stray_spaces else spelling.rstrip()
        if spelling in written or (word in weights and isinstance(weight, float)):
            raise UnreadableLine("{word} is listed twice. Give it one weight.", word=quoted(word))
        written.add(spelling)
        weights[word] = weights.get(word, 0) + weight
    return tuple(weights.items())


def _entry(entry: str) -> tuple[str, float]:
    number = entry.rsplit(None, 1)[-1]
    weight = _weight(number)
    if number == entry or weight is None:
        raise UnreadableLine(
            "{entry} is not a substitute and its weight. Write the line like “{example}”.",
            entry=quoted(entry),
            example=EXAMPLE,
        )
    return entry[: -len(number) - 1], weight


@functools.lru_cache(maxsize=256)
def _weight(number: str) -> float | None:
    if not _WEIGHT.fullmatch(number):
        return None
    return int(number) if number.isdigit() else float(number.replace(",", "."))


def is_graded(lines: Iterable[GoldLine]) -> bool:
    """Whether the weights were written with decimals, as mean ratings are: `3.0` but not `3`."""
    return any(isinstance(weight, float) for line in lines for _, weight in line.weights)


def write_gold(lines: Iterable[GoldLine], graded: bool = False) -> str:
    """Sentences by id, heaviest substitute first. Weights of 0 and empty sentences are left out."""
    alphabetical = functools.cache(_alphabetical)
    number = (lambda weight: repr(float(weight))) if graded else functools.cache(_count)
    text = []
    for item, target, weights in sorted(lines, key=lambda line: item_order(line.item)):
        if ranked := sorted([(-weight, alphabetical(word), word) for word, weight in weights if weight > 0]):
            head = write_head("gold", item, target, [word for _, _, word in ranked])
            entries = "; ".join([f"{word} {number(-weight)}" for weight, _, word in ranked])
            # The two published golds differ in their spacing.
            text.append(f"{head} {entries};\n" if graded else f"{head}  {entries};\n")
    return "".join(text)


def _count(weight: float) -> str:
    if weight != int(weight):
        raise ValueError(f"{weight} is not a number of judges: write this gold with graded=True")
    return str(int(weight))


def _alphabetical(word: str) -> str:
    """Dictionary order without a locale: neither case, accents nor ligatures count."""
    letters = unicodedata.normalize("NFD", word.casefold().translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def item_order(item: str) -> tuple[bool, int, str, str]:
    """The sort key of ids: whole numbers by value, then the others as text."""
    if _is_number(item):
        digits = item.lstrip("0")
        return False, len(digits), digits, item
    return True, 0, "", item


def _is_number(item: str) -> bool:
    return item.isascii() and item.isdigit()


def official_script_problems(lines: Iterable[GoldLine]) -> list[Message]:
    """Why the official SemDis script could not read these ids and targets; empty if it can."""
    sentences = [(line.item, line.target) for line in lines if line.weights]
    # That script turns ids into numbers, so 007 and 7 of one target would be the same sentence.
    values = Counter((item.lstrip("0"), target) for item, target in sentences)
    targets = dict.fromkeys(target for _, target in sentences)
    faults = [
        (
            [item for item, _ in sentences if not _is_number(item)],
            Message("ids that are not whole numbers"),
        ),
        (
            [item for item, target in sentences if values[item.lstrip("0"), target] > 1],
            Message("ids that differ only by leading zeros"),
        ),
        (
            [target for target in targets if not re.fullmatch(r"\w+\.[a-z]", target)],
            Message("targets other than one plain word and its part of speech"),
        ),
    ]
    return [
        Message(
            "the official SemDis script cannot read {what} ({found}). Use lexgold score.",
            what=what,
            found=first_few(found),
        )
        for found, what in faults
        if found
    ]
