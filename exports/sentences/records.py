"""The checks that a sentence passes whichever format it came in."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from annot.errors import Refusal
from annot.locale import Message, Plural
from annot.sentence import Sentence
from exports.problems import Problems, is_garbled, listed, shown
from exports.tables.names import fold

MAX_SENTENCES = 200_000
MAX_SENTENCE_LENGTH = 10_000
MAX_NAME_LENGTH = 100
NO_POS = "-"
# Published sets drawn from the web have garbled characters in up to a tenth of their sentences.
_GARBLED_SHARE = 0.15

_POS_NAMES = {
    "n": "n noun nom nc nomcommun subst substantif substantiv nomen sustantivo sostantivo substantivo nn nns",
    "v": "v verb verbe verbo ver vb",
    "a": "a adj adjective adjectif adjektiv adjetivo aggettivo j jj",
    "r": "r adv adverb adverbe adverbio avverbio rb",
}
_POS = {name: pos for pos, names in _POS_NAMES.items() for name in names.split()}
_POS_SUFFIXES = re.compile(r"(\.[nvar])+$")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_C1 = re.compile("[\x80-\x9f]")  # SemEval writes a dash &#150;, as old web pages did.
_NOT_IN_ID = re.compile(r";|::|\s")
_NOT_IN_LEMMA = re.compile(r";|::|[\t\n\r\x85\u2028\u2029]")
_HEAD_TAG = re.compile(r"<(/?)head\s*>", re.IGNORECASE)
# Brackets without a letter, as in […] or [12], belong to the text.
_BRACKETED = re.compile(r"\[((?=[^\[\]]*?[^\W\d_])[^\[\]]*)\]")


class SentenceFile(NamedTuple):
    """`language` is as the file names it. `lines` has the line of each sentence, by id."""

    sentences: list[Sentence]
    language: str | None
    lines: dict[str, int]
    warnings: list[Message]


class Draft(NamedTuple):
    """A sentence as its file gives it. `parts` is the text cut at each edge of a marked word."""

    line: int
    id: str
    name: str
    parts: list[str]
    has_pos: bool = True
    carried: Mapping[str, Any] = MappingProxyType({})  # Further fields of a `Sentence`, such as `source`.


def part_of_speech(name: str) -> str | None:
    return _POS.get(fold(name))


def cut(marked: str) -> list[str]:
    """A text whose target is between <head> and </head> or else in brackets, cut at each mark."""
    pieces = _HEAD_TAG.split(marked)
    parts, slashes = pieces[::2], pieces[1::2]
    if not slashes:
        return _BRACKETED.split(marked)
    return parts if slashes == ["", "/"] * (len(slashes) // 2) else [marked]


def tagged(parts: Sequence[str]) -> str:
    return "".join(f"<head>{part}</head>" if n % 2 else part for n, part in enumerate(parts))


def bracketed(parts: Sequence[str]) -> str:
    """The text as people read it best: with brackets, unless it has some of its own."""
    text = "".join(f"[{part}]" if n % 2 else part for n, part in enumerate(parts))
    return text if cut(text) == list(parts) else tagged(parts)


def checked(drafts: Iterable[Draft], problems: Problems) -> SentenceFile:
    sentences = []
    lines: dict[str, int] = {}
    for count, draft in enumerate(drafts, 1):
        if count > MAX_SENTENCES:
            raise problems.fatal(
                draft.line,
                Message("the file has more than {most:,} sentences. Split it.", most=MAX_SENTENCES),
            )
        with problems.at(draft.line):
            _claim_id(draft, lines)
        target, lemma, pos = "", "", ""
        with problems.at(draft.line):
            target, lemma, pos = _target(draft)
        with problems.at(draft.line):
            sentence = Sentence(0, draft.id.strip(), target, lemma, pos, "", "", "", **draft.carried)
            sentence = with_text(sentence, draft.parts)
            _check_characters(draft.id + draft.name)
            if not problems.refuse_garbled(draft.line, [lemma, sentence.form]):
                sentences.append(sentence)
    _check_encoding(sentences, lines, problems)
    problems.check()
    if not sentences:
        raise problems.fatal(None, Message("the file holds no sentence."))
    return SentenceFile(sentences, None, lines, problems.warnings)


def with_text(sentence: Sentence, parts: Sequence[str]) -> Sentence:
    whole = "".join(parts)
    if len(whole) > MAX_SENTENCE_LENGTH:
        raise Refusal(
            "the sentence is longer than {most:,} characters. Shorten it.", most=MAX_SENTENCE_LENGTH
        )
    _check_characters(whole)
    if len(parts) > 3 and not (len(parts) == 5 and _are_pieces(parts[1], parts[3], sentence.lemma)):
        raise Refusal("more than one target is marked. Put just one between <head> and </head>.")
    if len(parts) < 3 or not parts[1].strip():
        raise Refusal("no target is marked. Put it in [brackets], or between <head> and </head>.")
    second, second_at = (parts[3], len(parts[2])) if len(parts) == 5 else ("", 0)
    before, form, after = parts[0], parts[1], "".join(parts[2:])
    return sentence._replace(before=before, form=form, after=after, second=second, second_at=second_at)


def _are_pieces(first: str, second: str, lemma: str) -> bool:
    """`fangen … an` for anfangen, `gave … up` for give up, `se … hâte` for se hâter; but not `chat … sic`."""
    first, second, lemma = first.strip().lower(), second.strip().lower(), lemma.lower()
    if not first or not second or first == second:
        return False
    return " " in lemma or (lemma.startswith(second) and not first.startswith(second) and lemma != second)


def _check_characters(text: str) -> None:
    if found := NOT_IN_XML.search(text):
        code = f"U+{ord(found[0]):04X}"
        raise Refusal("the invisible character {code} cannot be written in XML. Remove it.", code=code)


def _check_encoding(sentences: list[Sentence], lines: dict[str, int], problems: Problems) -> None:
    """A few garbled sentences came so from their corpus. Many mean that the file itself was misread."""
    texts = {s.id: _C1.sub("", s.before + s.form + s.after) for s in sentences}
    garbled = [(lines.get(item, 0), text) for item, text in texts.items() if is_garbled(text)]
    if len(garbled) > _GARBLED_SHARE * len(sentences):
        for line, text in garbled:
            problems.refuse_garbled(line, [*text.split(" "), text])
    elif garbled:
        message = Plural(
            "{count} sentence seems to have garbled characters (line {lines}).",
            "{count} sentences seem to have garbled characters (lines {lines}).",
            count=len(garbled),
            lines=listed(line or "?" for line, _ in garbled),
        )
        problems.warn(None, message)


def _claim_id(draft: Draft, lines: dict[str, int]) -> None:
    identifier = draft.id.strip()
    if not identifier:
        raise Refusal("the sentence has no id. Give it one.")
    if len(identifier) > MAX_NAME_LENGTH or _NOT_IN_ID.search(identifier):
        raise Refusal(
            "the id “{id}” cannot stand in a gold file. Use at most {most} characters, without a space, "
            "“;” or “::”.",
            id=shown(identifier),
            most=MAX_NAME_LENGTH,
        )
    if identifier in lines:
        raise Refusal(
            "the id “{id}” is already used on line {first}. Give each sentence its own.",
            id=shown(identifier),
            first=lines[identifier],
        )
    lines[identifier] = draft.line


def _target(draft: Draft) -> tuple[str, str, str]:
    """The whole name, the lemma and the part of speech. In `stand.n.v` the last suffix counts."""
    name = unicodedata.normalize("NFC", draft.name[: 3 * MAX_NAME_LENGTH])
    stem, suffix = name.rsplit(".", 1) if draft.has_pos and "." in name else (name, "")
    stem = stem.strip()
    if len(stem) > MAX_NAME_LENGTH or _NOT_IN_LEMMA.search(stem):
        raise Refusal(
            "the lemma “{lemma}” cannot stand in a gold file. Use at most {most} characters, without a "
            "tab, a line break, “;” or “::”.",
            lemma=shown(stem),
            most=MAX_NAME_LENGTH,
        )
    if not (lemma := _POS_SUFFIXES.sub("", stem)):
        raise Refusal("the target has no lemma. Give it one.")
    if not draft.has_pos:
        return stem, stem, ""
    if not suffix.strip():
        raise Refusal(
            "“{lemma}” has no part of speech. Give it n, v, a or r, or - for none.", lemma=shown(stem)
        )
    if (pos := part_of_speech(suffix)) is None:
        raise Refusal("“{suffix}” is not a known part of speech. Use n, v, a or r.", suffix=shown(suffix))
    return f"{stem}.{pos}", lemma, pos
