"""Golden collections and runs, in the original markup or in the later XML.

The original is not XML: it has no root, `|` in its tag names and bare `&`. One scanner reads both.
"""

import re
from typing import NamedTuple

from annot.errors import FileError
from annot.locale import Message
from exports.files import File
from exports.harem import markup
from exports.harem.markup import BadMarkup
from exports.harem.records import Alt, Document, Entity, Heading, Label, Span

_MARKUP = re.compile(
    rf"<(?P<closing>/?)(?P<name>{markup.TAG_NAME})(?P<attributes>{markup.TAG_ATTRIBUTES})>"
    r"|<!--.*?(?:-->|(?P<endless>\Z))"
    r"|<!\[CDATA\[(?P<literal>.*?)(?:\]\]>|\Z)"
    r"|<\?[^<>]*+>"
    r"|(?P<declaration><!ENTITY)",
    re.DOTALL,
)
_FIELDS = {"DOCID", "GENERO", "ORIGEM"}
# Every other tag is an entity. None of these may be inside itself, which bounds the nesting.
_CONTAINERS = {"DOC", "TEXTO", "P", "ALT", "OMITIDO"}
_STRUCTURE = _FIELDS | _CONTAINERS


def read_collection(file: File) -> list[Document]:
    reader = _Reader()
    try:
        reader.scan(markup.normal_text(file))
    except BadMarkup as error:
        raise error.located(file, reader.line) from None
    if not reader.documents:
        raise FileError(
            file.name,
            Message(
                "no <DOC> was found. Give a HAREM collection, with each document between <DOC> and </DOC>."
            ),
        )
    return reader.documents


class _Tag(NamedTuple):
    name: str
    line: int
    labels: tuple[Label, ...]

    def left_open(self, place: Message) -> BadMarkup:
        return BadMarkup(
            Message(
                "<{name}> is still open at {place}. Close it with </{name}> before that.",
                name=self.name,
                place=place,
            ).at(self.line)
        )


class _Reader:
    def __init__(self) -> None:
        self.documents: list[Document] = []
        self.line = 1
        self._tags = 0
        self._first_lines: dict[str, int] = {}
        self._open: list[_Tag] = []
        self._inside: set[str] = set()
        self._pieces: list[str] = []  # The text since the last tag.
        self._fields: dict[str, str] = {}
        self._parts: list[Span | Alt] = []
        self._alt: Alt | None = None

    def scan(self, text: str) -> None:
        position = 0
        for match in _MARKUP.finditer(text):
            self._tags += 1
            self._text(text[position : match.start()])
            markup.check_limit(self._tags, markup.MAX_TAGS, Message("tags in the file"))
            self._markup(match)
            self.line += match[0].count("\n")
            position = match.end()
        if self._open:
            raise self._open[-1].left_open(Message("the end of the file"))

    def _text(self, text: str) -> None:
        if self._alt and self._open[-1].name == "ALT":
            *finished, last = text.split("|", markup.MAX_ALTERNATIVES)
            for piece in finished:
                self._pieces.append(markup.unescape(piece))
                self._add(self._take_text())
                self._alt.alternatives.append([])
                markup.check_alternatives(len(self._alt.alternatives))
            self._pieces.append(markup.unescape(last))
        elif self._open:
            self._pieces.append(markup.unescape(text))
        self.line += text.count("\n")

    def _markup(self, match: re.Match[str]) -> None:
        if match["name"]:
            name, source = markup.fold(match["name"]), match["attributes"]
            attributes = markup.read_attributes(name, source.removesuffix("/"))
            if not self._open and name not in _STRUCTURE and name != "EM" and "TIPO" not in attributes:
                return  # The root element, whatever its name.
            if not match["closing"]:
                self._start(name, attributes)
            if match["closing"] or source.endswith("/"):
                self._end(name)
        elif match["literal"] and self._open:
            self._pieces.append(match["literal"])
        elif match["endless"] is not None:
            raise BadMarkup("this comment never ends. Close it with -->.")
        elif match["declaration"]:
            raise BadMarkup("<!ENTITY> declarations are not read. Write the characters themselves.")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if not self._open and name != "DOC":
            raise BadMarkup("<{name}> is outside any document. Put it between <DOC> and </DOC>.", name=name)
        if self._open and (self._open[-1].name not in _CONTAINERS or name in self._inside):
            raise self._interrupted(f"<{name}>")
        self._add(self._take_text())
        labels = () if name in _STRUCTURE else markup.read_labels(name, attributes)
        self._open.append(_Tag(name, self.line, labels))
        self._inside.add(name)
        if name == "DOC":
            self._parts = []
            self._fields = {key: value.strip() for key, value in attributes.items()}
        elif name == "ALT":
            self._alt = Alt([[]], self.line)
            self._parts.append(self._alt)

    def _end(self, name: str) -> None:
        if not self._open or self._open[-1].name != name:
            raise self._interrupted(f"</{name}>") if name in self._inside else self._unopened(name)
        tag, text = self._open[-1], self._take_text()
        if name in _FIELDS:
            self._set_field(name, text.strip())
        elif name in _CONTAINERS:
            self._add(text)
        else:
            self._add(text, markup.make_entity(self._tags, text, tag.labels, tag.line))
        self._inside.remove(self._open.pop().name)
        if name == "ALT":
            self._alt = None
        elif name == "DOC":
            self.documents.append(Document(self._heading(tag.line), self._parts))

    def _take_text(self) -> str:
        text = "".join(self._pieces)
        self._pieces.clear()
        return text

    def _add(self, text: str, entity: Entity | None = None) -> None:
        if text:
            spans = self._alt.alternatives[-1] if self._alt else self._parts
            spans.append(Span(text, entity, "OMITIDO" in self._inside))

    def _set_field(self, name: str, value: str) -> None:
        if self._fields.setdefault(name, value) != value:
            raise BadMarkup(
                "this document has a second <{name}>. Keep one, or start another <DOC>.", name=name
            )

    def _heading(self, line: int) -> Heading:
        name = self._fields.get("DOCID")
        if not name:
            raise BadMarkup(Message("this document has no identifier. Give it a DOCID.").at(line))
        markup.check_limit(len(name), markup.MAX_TAG_LENGTH, Message("characters in a DOCID"))
        if first := self._first_lines.get(name):
            raise BadMarkup(
                Message(
                    "the document {name} is already on line {first}. Keep one, or change its DOCID.",
                    name=name,
                    first=first,
                ).at(line)
            )
        self._first_lines[name] = line
        return Heading(name, self._fields.get("GENERO", ""), self._fields.get("ORIGEM", ""))

    def _interrupted(self, tag: str) -> BadMarkup:
        return self._open[-1].left_open(
            Message("the {tag} of line {line}, which cannot be inside it", tag=tag, line=self.line),
        )

    def _unopened(self, name: str) -> BadMarkup:
        if self._open and (inner := self._open[-1].name) not in _CONTAINERS:
            return BadMarkup(
                "</{name}> closes <{inner}>. Give the two tags the same name.", name=name, inner=inner
            )
        return BadMarkup(
            "</{name}> closes nothing. Add the opening <{name}>, or check that it ends in >.", name=name
        )
