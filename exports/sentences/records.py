"""A sentence, and the checks that it passes whichever format it came in."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from annot.locale import Message
from exports.problems import Problems, shown
from exports.tables.names import fold

MAX_SENTENCES = 200_000
MAX_SENTENCE_LENGTH = 10_000
MAX_NAME_LENGTH = 100

_POS_NAMES = {
    "n": "n noun nom nc nomcommun subst substantif substantiv nn nns",
    "v": "v verb verbe ver vb",
    "a": "a adj adjective adjectif adjektiv j jj",
    "r": "r adv adverb adverbe rb",
}
_POS = {name: pos for pos, names in _POS_NAMES.items() for name in names.split()}
_POS_SUFFIXES = re.compile(r"(\.[nvar])+$")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_ID = re.compile(r";|::|\s")
_NOT_IN_LEMMA = re.compile(r";|::|[\t\n\r\x85\u2028\u2029]")


class Sentence(NamedTuple):
    """`target` is the whole name, such as `stand.n.v`. `before + form + after` is the text, unchanged."""

    id: str
    target: str
    lemma: str
    pos: str
    before: str
    form: str
    after: str


class SentenceFile(NamedTuple):
    sentences: list[Sentence]
    language: str | None


class Draft(NamedTuple):
    """A sentence as its file gives it. `parts` is the text cut at each edge of a marked word."""

    line: int
    id: str
    name: str
    parts: list[str]


def part_of_speech(name: str) -> str | None:
    return _POS.get(fold(name))


def checked(drafts: Iterable[Draft], problems: Problems) -> list[Sentence]:
    sentences = []
    first_lines: dict[str, int] = {}
    for count, draft in enumerate(drafts, 1):
        if count > MAX_SENTENCES:
            raise problems.fatal(
                draft.line,
                Message(
                    "the file has more than {max_sentences:,} sentences. Split it.",
                    max_sentences=MAX_SENTENCES,
                ),
            )
        _check_text(draft, problems)
        identifier = _identifier(draft, first_lines, problems)
        target, parts = _target(draft, problems), _parts(draft, problems)
        if target and parts:
            sentences.append(Sentence(identifier, *target, *parts))
    problems.check()
    if not sentences:
        raise problems.fatal(None, Message("the file holds no sentence."))
    return sentences


def _check_text(draft: Draft, problems: Problems) -> None:
    text = "".join(draft.parts)
    if len(text) > MAX_SENTENCE_LENGTH:
        problems.add(
            draft.line,
            Message(
                "the sentence is longer than {max_sentence_length:,} characters. Shorten it.",
                max_sentence_length=MAX_SENTENCE_LENGTH,
            ),
        )
    if found := _NOT_IN_XML.search(draft.id + draft.name + text):
        code = f"U+{ord(found[0]):04X}"
        problems.add(
            draft.line,
            Message("the invisible character {code} cannot be written in XML. Remove it.", code=code),
        )


def _identifier(draft: Draft, first_lines: dict[str, int], problems: Problems) -> str:
    identifier = draft.id.strip()
    if not identifier:
        problems.add(draft.line, Message("the sentence has no id. Give it one."))
    elif len(identifier) > MAX_NAME_LENGTH or _NOT_IN_ID.search(identifier):
        problems.add(
            draft.line,
            Message(
                "the id “{identifier}” cannot stand in a gold file. Use at most {max_name_length} "
                "characters, without a space, “;” or “::”.",
                identifier=shown(identifier),
                max_name_length=MAX_NAME_LENGTH,
            ),
        )
    elif first := first_lines.get(identifier):
        problems.add(
            draft.line,
            Message(
                "the id “{identifier}” is already used on line {first}. Give each sentence its own.",
                identifier=shown(identifier),
                first=first,
            ),
        )
    else:
        first_lines[identifier] = draft.line
    return identifier


def _target(draft: Draft, problems: Problems) -> tuple[str, str, str] | None:
    """The whole name, the lemma and the part of speech. In `stand.n.v` the last suffix counts."""
    stem, dot, suffix = draft.name.rpartition(".")
    if not dot:
        stem, suffix = suffix, ""
    stem = stem.strip()
    lemma = _lemma(stem, draft.line, problems)
    pos = part_of_speech(suffix[:MAX_NAME_LENGTH])
    if pos is None and suffix.strip():
        problems.add(
            draft.line,
            Message("“{suffix}” is not a known part of speech. Use n, v, a or r.", suffix=shown(suffix)),
        )
    elif pos is None:
        problems.add(
            draft.line,
            Message("“{stem}” has no part of speech. Give it n, v, a or r.", stem=shown(stem)),
        )
    return (f"{unicodedata.normalize('NFC', stem)}.{pos}", lemma, pos) if lemma and pos else None


def _lemma(stem: str, line: int, problems: Problems) -> str | None:
    if len(stem) > MAX_NAME_LENGTH or _NOT_IN_LEMMA.search(stem):
        problems.add(
            line,
            Message(
                "the lemma “{stem}” cannot stand in a gold file. Use at most {max_name_length} "
                "characters, without a tab, a line break, “;” or “::”.",
                stem=shown(stem),
                max_name_length=MAX_NAME_LENGTH,
            ),
        )
        return None
    lemma = unicodedata.normalize("NFC", _POS_SUFFIXES.sub("", stem))
    if not lemma:
        problems.add(line, Message("the target has no lemma. Give it one."))
    return lemma


def _parts(draft: Draft, problems: Problems) -> tuple[str, str, str] | None:
    if len(draft.parts) > 3:
        problems.add(
            draft.line,
            Message("more than one target is marked. Put just one between <head> and </head>."),
        )
    elif len(draft.parts) < 3 or not draft.parts[1].strip():
        problems.add(
            draft.line,
            Message("no target is marked. Put it between <head> and </head>."),
        )
    else:
        before, form, after = draft.parts
        return before, form, after
    return None
