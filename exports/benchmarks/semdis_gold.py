"""The gold of SemDis and SemEval: `aisé.a 2 ::  riche 7; fortuné 6;`, with counts or mean ratings."""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from annot.errors import Refusal
from annot.locale import Message, Plural
from exports.benchmarks.lines import first_lines, parse_lines, quoted, split_line, write_head
from exports.benchmarks.records import Gold, GoldLine, Weights, is_number, item_order
from exports.problems import listed

EXAMPLE = "aisé.a 2 :: riche 7; fortuné 6;"

_WEIGHT = re.compile(r"[0-9]{1,9}([.,][0-9]+)?(e-[0-9]{1,2})?")
_WEIGHT_INSIDE = re.compile(r"\s[0-9][0-9.]*[\s,|]")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


def read_gold(name: str, text: str, *, checked: bool = False) -> Gold:
    """In the order of the file. Weights with decimals, even `3.0`, are mean ratings.

    Published golds have lines like `pale 4;pale  1;`, which give one word of weight 5. Their entries are
    also kept as written, since SemEval's scripts read them otherwise. Words that were `checked`
    before are not judged again.
    """
    first_seen: dict[tuple[str, str], int] = {}
    written: dict[str, Weights] = {}
    slips: list[int] = []

    def parse(number: int, line: str) -> GoldLine:
        item, target, rest = split_line(line, EXAMPLE)
        if (first := first_seen.setdefault((item, target.lower()), number)) != number:
            raise Refusal(
                "sentence {item} is already on line {first}. Keep one of the two.",
                item=quoted(item),
                first=first,
            )
        entries = _entries(rest)
        if (weights := _merged(entries)) == entries:
            return GoldLine(item, target, entries)
        written[f"{target} {item}"] = entries
        if len(dict(entries).keys() - {""}) < len(entries):
            slips.append(number)
        return GoldLine(item, target, weights)

    lines = parse_lines(
        name, text, parse, None if checked else lambda line: [line.target, *dict(line.weights)]
    )
    if any(isinstance(weight, float) for line in lines for _, weight in line.weights):
        return Gold("graded", lines, "semdis")
    slipped = Plural(
        "{count} line lists a word twice, or a weight without a word ({lines}).",
        "{count} lines list a word twice, or a weight without a word ({lines}).",
        count=len(slips),
        lines=listed(slips),
    )
    return Gold("counted", lines, _rules_shown(text), written=written, warnings=[slipped] if slips else [])


def _rules_shown(text: str) -> str | None:
    """SemEval's golds have no space after `;`, and SemDis's have one."""
    start = "\n".join(first_lines(text, 200))
    tight, spaced = len(re.findall(r"[0-9];[^\s;]", start)), len(re.findall(r"[0-9]; [^\s;]|::  ", start))
    return "semeval" if tight > spaced else "semdis" if spaced else None


def _entries(text: str) -> Weights:
    if ";" not in text and _WEIGHT_INSIDE.search(text.strip()):
        raise Refusal(
            "{entries} looks like several substitutes. End each with “;”, like “{example}”.",
            entries=quoted(text),
            example=EXAMPLE,
        )
    return tuple(map(_entry, filter(None, map(str.strip, text.split(";")))))


@functools.lru_cache(2**15)  # The sentences of one target share most of their entries.
def _entry(text: str) -> tuple[str, float]:
    number = text.rsplit(None, 1)[-1]
    if (weight := read_weight(number)) is None:
        raise Refusal(
            "{entry} is not a substitute and its weight. Write the line like “{example}”.",
            entry=quoted(text),
            example=EXAMPLE,
        )
    return text[: -len(number) - 1], weight


def _merged(entries: Weights) -> Weights:
    weights: dict[str, float] = {}
    for spelling, weight in entries:
        word = spelling.rstrip()
        if word in weights and isinstance(weight, float):
            raise Refusal("{word} is listed twice. Give it one weight.", word=quoted(word))
        if word:
            weights[word] = weights.get(word, 0) + weight
    return tuple(weights.items())


@functools.lru_cache(2**10)
def read_weight(number: str) -> float | None:
    if is_number(number) and len(number) < 10:
        return int(number)
    return float(number.replace(",", ".")) if _WEIGHT.fullmatch(number) else None


def write_gold(lines: Iterable[GoldLine], graded: bool = False) -> str:
    """Sentences by id, heaviest substitute first. Weights of 0 and empty sentences are left out."""
    alphabetical = functools.cache(_alphabetical)
    number = (lambda weight: repr(float(weight))) if graded else _count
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


def official_script_problems(lines: Iterable[GoldLine]) -> list[Message]:
    """Why the official SemDis script could not read these ids and targets; empty if it can."""
    sentences = [(line.item, line.target) for line in lines if line.weights]
    # That script turns ids into numbers, so 007 and 7 of one target would be the same sentence.
    values = Counter((item.lstrip("0"), target) for item, target in sentences)
    targets = dict.fromkeys(target for _, target in sentences)
    not_numbers = [item for item, _ in sentences if not is_number(item)]
    clashing = [item for item, target in sentences if values[item.lstrip("0"), target] > 1]
    not_plain = [target for target in targets if not re.fullmatch(r"\w+\.[a-z]", target)]
    faults = [
        (not_numbers, Message("ids that are not whole numbers")),
        (clashing, Message("ids that differ only by leading zeros")),
        (not_plain, Message("targets other than one plain word and its part of speech")),
    ]
    return [
        Message(
            "the official SemDis script cannot read {what} ({found}). Use lexgold score.",
            what=what,
            found=listed(found),
        )
        for found, what in faults
        if found
    ]
