"""The XML of SemDis 2014 and SemEval-2007: corpus, lexelt, instance, context, head."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html.entities import html5
from itertools import groupby
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from babel import Locale

from annot.locale import Message
from annot.sentence import Sentence
from exports.files import File
from exports.problems import Problems, shown
from exports.sentences.records import NO_POS, Draft, SentenceFile, checked, tagged

MAX_DEPTH = 50
MAX_ENTITY_LENGTH = 20

_CHUNK_LENGTH = 2**20
# The official files name their language in English.
_LANGUAGE_NAMES = {
    code: str(Locale("en").languages[code]).lower()
    for code in ("fr", "en", "de", "es", "it", "pt", "nl", "ca", "sv", "pl", "ru")
}

# Files that declare Latin-1 are in practice Windows-1252, which is the default.
_LEGACY_DECLARATION = re.compile(
    rb"""\s*<\?xml[^>]{1,50}encoding=["'](?!utf|(?:us-)?ascii|iso-8859-1["']|latin-?1["'])([\w-]+)""", re.I
)
_JUNCTION = re.compile(r"</corpus>(?:[\s\ufeff]|<[?!][^<>]*+>)*+<corpus([^<>]*+)>")
_ENTITY_DECLARATION = re.compile(r"<!ENTITY\s+([\w.-]+)")
_AMPERSAND = re.compile(
    r"(?P<literal><!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))"
    r"|&(?:(?P<number>#[0-9]+|#x[0-9a-fA-F]+) ?;|(?P<name>[\w.-]+);)?",
    re.DOTALL,
)


def read_xml(file: File) -> SentenceFile:
    declared = _LEGACY_DECLARATION.match(file.data)
    text = (replace(file, code_page=declared[1].decode()) if declared else file).text()
    reader = _Reader(_mend_references(_joined(text)), Problems(file.name))
    return checked(reader.drafts(), reader.problems)._replace(language=reader.language)


def write_sentences_xml(sentences: Iterable[Sentence], language: str | None) -> str:
    """SemDis XML, in the order given: a target's sentences share a <lexelt> where they follow each other."""
    name = _LANGUAGE_NAMES.get(language or "", language)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<!DOCTYPE corpus SYSTEM "lexsub.dtd">',
        f"<corpus lang={quoteattr(name)}>" if name else "<corpus>",
    ]
    for (target, pos), group in groupby(sentences, key=lambda sentence: (sentence.target, sentence.pos)):
        no_pos = "" if pos else f' pos="{NO_POS}"'
        lines.append(f" <lexelt item={quoteattr(target)}{no_pos}>")
        for sentence in group:
            # A parser would turn a raw carriage return into a line feed.
            context = tagged([escape(part, {"\r": "&#13;"}) for part in sentence.parts])
            lines.append(f"  <instance id={quoteattr(sentence.id)}>")
            lines.append(f"   <context>{context}</context>")
            lines.append("  </instance>")
        lines.append(" </lexelt>")
    return "\n".join([*lines, "</corpus>\n"])


def _mend_references(text: str) -> str:
    """Make every & well-formed, since a parser that recovers from a bad one drops characters.

    SemEval's tokeniser left `&#8211 ;`. Text from the web has `&eacute;`, and text typed by hand a bare &.
    """
    declared = set(_ENTITY_DECLARATION.findall(text))

    def mend(match: re.Match[str]) -> str:
        if match["literal"] or match["name"] in declared:
            return match[0]
        if match["number"]:
            return f"&{match['number']};"
        if characters := html5.get(match[0][1:]):
            return "".join(f"&#{ord(character)};" for character in characters)
        return "&amp;" + match[0][1:]

    return _AMPERSAND.sub(mend, text)


def _joined(text: str) -> str:
    """Documents put end to end become one, on the same lines."""
    return _JUNCTION.sub(lambda found: "\n" * found[0].count("\n") + f"<corpus{found[1]}/>", text)


class _Reader:
    """Streams the XML. expat opens no file and no address: that would take a handler, and none is set."""

    def __init__(self, text: str, problems: Problems) -> None:
        self.problems = problems
        self.language: str | None = None
        # SemEval's test file has a blank line before its declaration, which XML forbids.
        self._text = text.lstrip()
        self._skipped_lines = text.count("\n", 0, len(text) - len(self._text))
        self._open: list[str] = []
        self._target, self._has_pos = "", True
        self._instance: Draft | None = None
        self._pieces: list[str] = []
        self._finished: list[Draft] = []
        self._parser = expat.ParserCreate("utf-8")
        self._parser.buffer_text = True
        self._parser.specified_attributes = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._characters
        self._parser.EntityDeclHandler = self._entity
        self._parser.SkippedEntityHandler = self._refuse_entity

    def drafts(self) -> Iterator[Draft]:
        for start in range(0, len(self._text), _CHUNK_LENGTH):
            end = start + _CHUNK_LENGTH
            try:
                self._parser.Parse(self._text[start:end], end >= len(self._text))
            except expat.ExpatError as error:
                yield from self._finished
                cause = expat.ErrorString(error.code)
                raise self.problems.fatal(
                    error.lineno + self._skipped_lines,
                    Message(
                        "the XML is broken ({cause}). Close every tag, write < as &lt; and remove any "
                        "control character.",
                        cause=cause,
                    ),
                ) from error
            yield from self._finished
            self._finished.clear()

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._skipped_lines

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = _local(tag)
        attributes = {_local(name): value for name, value in attributes.items()}
        self._check_place(tag)
        self._open.append(tag)
        if tag == "corpus" and (language := attributes.get("lang", "").strip()):
            if self.language not in (None, language):
                self.problems.add(
                    self._line, Message("the file has two languages. Keep one for each campaign.")
                )
            self.language = language
        elif tag == "lexelt":
            self._target, self._has_pos = attributes.get("item", ""), attributes.get("pos") != NO_POS
        elif tag == "instance":
            self._instance = Draft(self._line, attributes.get("id", ""), self._target, [], self._has_pos)
        elif tag == "head":
            self._cut()

    def _end(self, _tag: str) -> None:
        tag = self._open[-1]
        if tag in ("head", "context"):
            self._cut()
        elif tag == "instance" and self._instance:
            self._finished.append(self._instance)
            self._instance = None
        elif tag == "lexelt":
            self._target = ""
        self._open.pop()

    def _characters(self, text: str) -> None:
        if "context" in self._open:
            self._pieces.append(text)

    def _cut(self) -> None:
        if self._instance and "context" in self._open:
            self._instance.parts.append("".join(self._pieces))
        self._pieces.clear()

    def _check_place(self, tag: str) -> None:
        if len(self._open) >= MAX_DEPTH:
            raise self.problems.fatal(
                self._line,
                Message("tags are nested more than {max_depth} deep. Close each one.", max_depth=MAX_DEPTH),
            )
        nested_instance = tag == "instance" and self._instance
        stray_context = tag == "context" and (not self._instance or self._instance.parts or tag in self._open)
        if nested_instance or stray_context:
            raise self.problems.fatal(
                self._line,
                Message(
                    "this <{tag}> is out of place. Give each sentence one <instance> with one <context>.",
                    tag=tag,
                ),
            )

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_source: str | None) -> None:
        if is_parameter or value is None or "&" in value or len(value) > MAX_ENTITY_LENGTH:
            self._refuse_entity(name, is_parameter)

    def _refuse_entity(self, name: str, _is_parameter: bool) -> None:
        raise self.problems.fatal(
            self._line,
            Message(
                "the entity “{name}” is not plain text of at most {max_entity_length} characters. Write "
                "its text in its place.",
                name=shown(name),
                max_entity_length=MAX_ENTITY_LENGTH,
            ),
        )


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()
