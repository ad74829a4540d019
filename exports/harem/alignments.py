"""Files of evaluated alignments, as AvalIDa, Véus, Emir and AltinaSem write them."""

import itertools
import re
from collections import Counter
from collections.abc import Hashable

from annot.errors import FileError
from annot.locale import Message
from exports.files import File
from exports.harem import markup
from exports.harem.alignment_line import Mention, read_line
from exports.harem.markup import BadMarkup
from exports.harem.records import (
    AlignedAlt,
    AlignedDocument,
    Alignment,
    AlignmentFile,
    Entity,
    Heading,
    Pair,
    Selection,
)
from exports.harem.selection import read_selection
from exports.harem.tokens import words

MAX_LINES_AND_TAGS = 2_000_000

_ALT_TAG = re.compile(r"<(/?)ALT(\d*+)>", re.IGNORECASE)
_COLLECTION = re.compile(r"<DOC[\s>]", re.IGNORECASE)
_RECORD_SIGNS = re.compile(r"[<>\[\]{}]")
_NOT_ALIGNMENTS = Message(
    "this is not a file of evaluated alignments. To score a run, give the golden collection and the run."
)


def read_alignments(file: File) -> AlignmentFile:
    text = markup.normal_text(file)
    if "--->" not in text or _COLLECTION.search(text):
        raise FileError(file.name, _NOT_ALIGNMENTS)
    reader = _Reader()
    try:
        size = text.count("\n") + text.count("<")
        markup.check_limit(size, MAX_LINES_AND_TAGS, Message("lines and tags"))
        for number, line in enumerate(text.split("\n"), 1):
            reader.line = number
            reader.read(line.strip())
        reader.check_no_alt_is_open()
    except BadMarkup as error:
        raise error.located(file, reader.line) from None
    cut_short = Message("the last document has no EOD line: the file may be cut short.")
    return AlignmentFile(reader.documents, reader.selection, [cut_short] if reader.awaits_end else [])


def _continues(before: Alignment, gold: Entity, system: Entity, weight: float) -> bool:
    """Ida2Sem's test that a record's first system entity is the last one of the record before it."""
    if not before.gold or not before.pairs:
        return False
    last = before.pairs[-1]
    if (last.system.text, last.system.labels) != (system.text, system.labels):
        return False
    inside, left, right = words(system.text), words(before.gold.text), words(gold.text)
    if not (0 < last.weight < 1 and 0 < weight < 1 and left and right and left[-1] in inside):
        return False
    return right[0] in inside[inside.index(left[-1]) + 1 :]


class _Reader:
    def __init__(self) -> None:
        self.documents: list[AlignedDocument] = []
        self.selection: Selection | None = None
        self.line: int | None = None
        self.awaits_end = False
        self._alt: AlignedAlt | None = None
        self._alt_line = 0
        self._in_alternative = False
        # The records that the next one may continue: several just after an ALT.
        self._before: list[Alignment] = []
        self._before_alt: list[Alignment] = []
        self._known: dict[Hashable, Entity] = {}
        self._repeats: Counter[Hashable] = Counter()
        self._keys = itertools.count(1)

    def read(self, text: str) -> None:
        if not text:
            return
        if text.startswith("#"):
            self._scenario(text)
        elif tag := _ALT_TAG.fullmatch(text):
            self._alt_tag(text, closing=bool(tag[1]), numbered=bool(tag[2]))
        elif _RECORD_SIGNS.search(text):
            self._record(text)
        else:
            self._heading(text.split(maxsplit=2))

    def check_no_alt_is_open(self) -> None:
        if self._alt:
            raise BadMarkup(Message("this <ALT> is never closed. Close it with </ALT>.").at(self._alt_line))

    def _scenario(self, text: str) -> None:
        selection = read_selection(text)
        if self.selection not in (None, selection):
            raise BadMarkup("this scenario differs from the one above. Keep one scenario in a file.")
        self.selection = selection

    def _heading(self, fields: list[str]) -> None:
        """`DOC id` and `EOD` in 2008, `id origin genre` in 2005."""
        self.check_no_alt_is_open()
        self._before, self._known = [], {}
        keyword = fields[0].upper()
        self.awaits_end = keyword == "DOC"
        if keyword != "EOD":
            name, origin, genre = [*fields[self.awaits_end :], "", "", ""][:3]
            self.documents.append(AlignedDocument(Heading(name, genre, origin), []))

    def _parts(self) -> list[Alignment | AlignedAlt]:
        if not self.documents:
            self.documents.append(AlignedDocument(Heading(""), []))
        return self.documents[-1].parts

    def _alt_tag(self, text: str, closing: bool, numbered: bool) -> None:
        if not numbered and not closing:
            self.check_no_alt_is_open()
            self._alt, self._alt_line, self._before_alt = AlignedAlt([]), self.line or 0, self._before
            self._parts().append(self._alt)
        elif self._alt and numbered and closing == self._in_alternative:
            self._in_alternative = not closing
            if not closing:
                self._alt.alternatives.append([])
                markup.check_alternatives(len(self._alt.alternatives))
                self._before, self._repeats = self._before_alt, Counter()
        elif self._alt and self._alt.alternatives and not numbered and not self._in_alternative:
            golds = ([record for record in records if record.gold] for records in self._alt.alternatives)
            self._before = [record for records in golds for record in records[-1:] or self._before_alt[:1]]
            self._alt = None
        else:
            raise _misplaced(text[:40])

    def _record(self, text: str) -> None:
        if self._alt and not self._in_alternative:
            raise _misplaced("--->")
        gold, system = read_line(text, self.line or 0)
        pairs = [
            Pair(self._identify(mention, weight, gold if index == 0 else None), weight)
            for index, (mention, weight) in enumerate(system)
        ]
        records = self._alt.alternatives[-1] if self._alt else self._parts()
        if gold is None:
            records.extend(Alignment.spurious(pair.system) for pair in pairs)
        elif all(label.category != "OMITIDO" for label in gold.labels):
            self._before = [Alignment(gold, tuple(pairs))]
            records.extend(self._before)

    def _identify(self, mention: Mention, weight: float, first_of: Entity | None) -> Entity:
        """Give a system entity the same key on every line that shows it, so that it counts once."""
        entity = mention.entity._replace(key=next(self._keys))
        looks = (entity.text, entity.labels)
        if mention.identity:
            return self._known.setdefault((mention.identity, looks), entity)
        for before in self._before:
            if first_of and _continues(before, first_of, entity, weight):
                return before.pairs[-1].system
        if not self._alt:
            return entity
        # Each alternative shows the same system entities again, in the same order.
        self._repeats[looks] += 1
        identity = (self._alt_line, self._repeats[looks], looks)
        return self._known.setdefault(identity, entity)


def _misplaced(what: str) -> BadMarkup:
    return BadMarkup(
        "{what} is out of place. An ALT goes <ALT>, <ALT1>, records, </ALT1>, <ALT2>, …, </ALT>.", what=what
    )
