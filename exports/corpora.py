"""Corpora to draw sentences from: CoNLL-U, or plain text with a sentence a line. Both may be gzipped.

A corpus is streamed, and a sentence is parsed in full only when its tokens are asked for.
"""

import gzip
import io
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException

from annot.errors import FileError
from annot.locale import Message
from exports.files import File
from exports.problems import Problems
from exports.tables import read_rows
from exports.tables.names import role_of

# Python's \w leaves out the vowel signs of Hebrew, Arabic and the Indic scripts.
_LETTERS = r"[\w\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff]+"
WORD = re.compile(f"{_LETTERS}(?:-{_LETTERS})*")
POS_OF_TAG = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

_CHUNK_BYTES = 2**20
_TOKEN_LINE = re.compile(r"^\d+\t[^\t\n]*\t[^\t\n]*\t[A-Z_]+\t", re.MULTILINE)
_TAGGED = re.compile(r"\n\d+\t[^\t]*\t([^\t]*)\t(NOUN|VERB|ADJ|ADV|AUX)\t")
_PARTICLE = re.compile(r"\n(\d+)\t([^\t]*)\t[^\t]*\t[^\t]*\t([^\t]*)\t[^\t]*\t(\d+)\tcompound:prt\t")
_COMMENT = {name: re.compile(rf"\n# *{name} *= *(.*)") for name in ("text", "sent_id")}
_GLUED_PARTICLES = ("de", "nl")


class Corpus(NamedTuple):
    """`open` gives its bytes from the start, each time it is called."""

    name: str
    size: int
    open: Callable[[], io.FileIO | io.BytesIO]
    language: str | None = None


class Token(NamedTuple):
    """A word and its place in the text. `particle` is the place of the "an" of "fangen … an"."""

    lemma: str
    tag: str
    start: int
    end: int
    particle: tuple[int, int] | None = None
    markable: bool = True  # Not if it is misspelt, or only a part of a contraction or of a fixed phrase.


@dataclass(frozen=True, slots=True)
class Passage:
    """One sentence of a corpus: a line of plain text, or a `block` of CoNLL-U."""

    corpus: Corpus
    line: int
    block: str
    is_tagged: bool
    opens_document: bool

    @property
    def source(self) -> str:
        named = _COMMENT["sent_id"].search(self.block) if self.is_tagged else None
        return f"{self.corpus.name}:{named[1].strip() if named else self.line}"

    @property
    def text(self) -> str:
        if not self.is_tagged:
            return self.block
        if stated := _COMMENT["text"].search(self.block):
            return stated[1].strip()
        text, covered = "", 0
        for number, form, *_, misc in (line.split("\t") for line in self.block.split("\n") if "\t" in line):
            first, _, last = number.partition("-")
            if first.isdecimal() and int(first) > covered:
                text += form + " " * ("SpaceAfter=No" not in misc)
                covered = int(last) if last.isdecimal() else 0
        return text.strip()

    def tagged(self) -> list[tuple[str, str]]:
        """The lemma and tag of each noun, verb, adjective, adverb and auxiliary, without parsing the rest."""
        found = _TAGGED.findall(self.block)
        for _, particle, fine_tag, head in _PARTICLE.findall(self.block) if ":prt" in self.block else ():
            verb = re.search(rf"\n{head}\t[^\t]*\t([^\t]*)\tVERB\t", self.block)
            if verb and (verb[1], "VERB") in found:
                lemma = self._with_particle(verb[1], particle, fine_tag)
                found[found.index((verb[1], "VERB"))] = lemma, "VERB"
        return found

    def tokens(self) -> list[Token]:
        """Those of a tagged sentence. There are none if they do not spell its text."""
        try:
            rows = conllu.parse(self.block)[0]
            return self._aligned([row for row in rows if isinstance(row["id"], int) or row["id"][1] == "-"])
        except (ParseException, LookupError, TypeError) as error:
            message = Message("this sentence is not valid CoNLL-U, which has ten columns with tabs between.")
            raise FileError(self.corpus.name, message.at(self.line)) from error

    def _aligned(self, rows: list[conllu.Token]) -> list[Token]:
        text, tokens = self.text, {}
        start = end = contraction_end = 0
        for row in rows:
            if not isinstance(row["id"], int) or row["id"] > contraction_end:
                if (start := text.find(row["form"], end)) < 0 or text[end:start].strip():
                    return []
                end = start + len(row["form"])
            if not isinstance(row["id"], int):
                contraction_end = row["id"][2]
                continue
            is_odd = "Typo" in (row["feats"] or {}) or row["deprel"].startswith(("fixed", "flat", "goeswith"))
            markable = row["id"] > contraction_end and not is_odd
            tokens[row["id"]] = Token(row["lemma"], row["upos"], start, end, None, markable)
        for row in rows:
            if row["deprel"] == "compound:prt" and (verb := tokens.get(row["head"])) and verb.tag == "VERB":
                particle = tokens[row["id"]]
                tokens[row["head"]] = verb._replace(
                    lemma=self._with_particle(verb.lemma, row["form"], row["xpos"]),
                    particle=(particle.start, particle.end),
                    markable=verb.markable and particle.start > verb.end and not verb.particle,
                )
        return list(tokens.values())

    def _with_particle(self, verb: str, particle: str, fine_tag: str) -> str:
        particle = particle.lower()
        if fine_tag == "PTKVZ" or self.corpus.language in _GLUED_PARTICLES:
            return verb if verb.startswith(particle) else particle + verb
        return f"{verb} {particle}"


def read_words(file: File) -> list[str]:
    """A list of target words, one a row, each perhaps followed by its part of speech."""
    problems, rows = Problems(file.name), read_rows(file)
    if not rows:
        raise problems.fatal(None, Message("the file is empty."))
    _, first = rows[0]
    has_header = len(rows) > 1 and role_of(first[0]) in ("lemma", "target")
    for line, cells in rows:
        problems.refuse_garbled(line, cells)
    problems.check()
    return [" ".join(cells).strip() for _, cells in rows[has_header:]]


def passages(corpus: Corpus, advance: Callable[[int], None]) -> Iterator[Passage]:
    """`advance` is told of each stretch of the file that was read, in bytes."""
    chunks = _chunks(corpus, advance)
    first = next(chunks, "")
    is_tagged = bool(_TOKEN_LINE.search(first, 0, 20_000))
    line, pending, opens = 1, "", True
    for chunk in chain([first], chunks, ["\n\n"]):
        *blocks, pending = (pending + chunk).split("\n\n" if is_tagged else "\n")
        if len(pending) > _CHUNK_BYTES:
            message = Message(
                "a sentence is far too long. Give each one its own line or, in CoNLL-U, an empty line after it."
            )
            raise FileError(corpus.name, message.at(line))
        for block in blocks:
            if content := block.strip():
                opens = opens or (is_tagged and "# newdoc" in content)
                yield Passage(corpus, line, "\n" * is_tagged + content, is_tagged, opens)
            opens = not content and not is_tagged
            line += block.count("\n") + 1 + is_tagged


def _chunks(corpus: Corpus, advance: Callable[[int], None]) -> Iterator[str]:
    with io.BufferedReader(corpus.open()) as raw:
        is_gzipped = raw.peek().startswith(b"\x1f\x8b")
        stream, done = gzip.GzipFile(fileobj=raw) if is_gzipped else raw, 0
        try:
            while data := stream.read(_CHUNK_BYTES) + stream.readline(_CHUNK_BYTES):
                text = File(corpus.name, data).in_language(corpus.language).text()
                if "\0" in text:
                    message = Message(
                        "this is not text. Give CoNLL-U or plain text, in UTF-8, gzipped or not."
                    )
                    raise FileError(corpus.name, message)
                yield unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
                advance(raw.tell() - done)
                done = raw.tell()
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise FileError(
                corpus.name, Message("the file is damaged or cut short. Fetch it again.")
            ) from error
