"""Align a run's entities with the gold's, and weigh each pair (AlinhEM and AvalIDa).

Systems altered the text, so offsets are of no use: the k-th occurrence of a token in the gold
document stands for its k-th occurrence in the run's.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from exports.harem.records import AlignedAlt, AlignedDocument, Alignment, Alt, Document, Entity, Pair, Span
from exports.harem.tokens import tokens, words

STOP_WORDS = frozenset(
    "a à ao as às com como da das de do dos e em for mais na não no nos o os "  # noqa: SIM905
    "ou para pela pelo por que se um uma".split()
)

Occurrence = tuple[str, int]


class _Located(NamedTuple):
    span: Span
    occurrences: list[Occurrence]


class Aligned(NamedTuple):
    """`altered` is a token that the two texts do not hold equally often, if there is one."""

    document: AlignedDocument
    altered: str | None


def weigh(gold: str, system: str) -> float:
    """1 for the same words; otherwise half the share of words in common."""
    if gold == system:
        return 1.0
    shorter, longer = sorted((_bag(gold), _bag(system)), key=len)
    common = (shorter & longer).total()
    either = shorter.total() + longer.total() - common
    return 1.0 if common == either else 0.5 * common / either


@lru_cache(maxsize=256)
def _bag(text: str) -> Counter[str]:
    """Cached, because a long entity is weighed against each of the short ones that it covers."""
    return Counter(words(text))


def align(gold: Document, run: Document | None) -> Aligned:
    """Without the run's document, every gold entity is missing."""
    system = _System(run.parts if run else [])
    seen: Counter[str] = Counter()
    located = [_locate_part(part, seen) for part in gold.parts]
    omitted = system.lying_on(one for part in located for spans in part for one in spans if one.span.omitted)
    parts: list[Alignment | AlignedAlt] = []
    for part, alternatives in zip(gold.parts, located, strict=True):
        records = [list(system.records(spans)) for spans in alternatives]
        if isinstance(part, Alt):
            on_text = system.lying_on(one for spans in alternatives for one in spans)
            parts.append(_charged(records, [one for one in on_text.values() if one.key not in omitted]))
        else:
            parts.extend(records[0])
    placed = {pair.system.key for record in every_record(parts) for pair in record.pairs} | omitted.keys()
    parts.extend(Alignment.spurious(entity) for entity in system.entities if entity.key not in placed)
    differences = seen.items() ^ system.seen.items() if run else set()
    altered = min((token for token, count in differences if count), default=None)
    return Aligned(AlignedDocument(gold.heading, parts), altered)


def charge_left_out(document: AlignedDocument) -> AlignedDocument:
    """In a file of alignments, put back the system entities that one alternative shows and another omits."""
    parts = [
        _charged(part.alternatives, [pair.system for record in every_record([part]) for pair in record.pairs])
        if isinstance(part, AlignedAlt)
        else part
        for part in document.parts
    ]
    return document._replace(parts=parts)


def every_record(parts: Iterable[Alignment | AlignedAlt]) -> Iterator[Alignment]:
    """The records of all alternatives, and those outside any."""
    for part in parts:
        if isinstance(part, Alignment):
            yield part
        else:
            for records in part.alternatives:
                yield from records


def _charged(alternatives: list[list[Alignment]], on_text: Sequence[Entity]) -> AlignedAlt:
    """A system entity on an ALT's text is spurious in each alternative that has nothing for it."""
    charged = []
    for records in alternatives:
        shown = {pair.system.key for record in records for pair in record.pairs}
        left_out = {entity.key: entity for entity in on_text if entity.key not in shown}
        charged.append([*records, *map(Alignment.spurious, left_out.values())])
    return AlignedAlt(charged)


def _locate(span: Span, seen: Counter[str]) -> _Located:
    occurrences = []
    for token in tokens(span.text):
        seen[token] += 1
        occurrences.append((token, seen[token]))
    return _Located(span, occurrences)


def _locate_part(part: Span | Alt, seen: Counter[str]) -> list[list[_Located]]:
    """Number the tokens of each alternative from the same start, and count the first as the text."""
    if isinstance(part, Span):
        if part.entity or part.omitted:
            return [[_locate(part, seen)]]
        seen.update(tokens(part.text))
        return [[]]
    others = []
    for spans in part.alternatives[1:]:
        others.append([_locate(span, seen) for span in spans])
        seen.subtract(token for one in others[-1] for token, _ in one.occurrences)
    return [[_locate(span, seen) for span in part.alternatives[0]], *others]


def _content(occurrences: list[Occurrence]) -> list[Occurrence]:
    return [occurrence for occurrence in occurrences if occurrence[0] not in STOP_WORDS]


class _System:
    """A run's entities in one document, by the occurrences that they cover."""

    def __init__(self, parts: Iterable[Span | Alt]) -> None:
        self.seen: Counter[str] = Counter()
        self.entities: list[Entity] = []
        self._at: dict[Occurrence, Entity] = {}
        for part in parts:
            for span, occurrences in _locate_part(part, self.seen)[0]:
                if span.entity:
                    self.entities.append(span.entity)
                    # Stop words pair nothing, but an entity made only of them still lies somewhere.
                    self._at.update(dict.fromkeys(_content(occurrences) or occurrences, span.entity))

    def records(self, spans: Iterable[_Located]) -> Iterator[Alignment]:
        for span, occurrences in spans:
            if span.entity and not span.omitted:
                found = self._covering(_content(occurrences)).values()
                pairs = tuple(Pair(one, weigh(span.entity.text, one.text)) for one in found)
                yield Alignment(span.entity, pairs)

    def lying_on(self, spans: Iterable[_Located]) -> dict[int, Entity]:
        return self._covering(occurrence for one in spans for occurrence in one.occurrences)

    def _covering(self, occurrences: Iterable[Occurrence]) -> dict[int, Entity]:
        return {entity.key: entity for entity in map(self._at.get, occurrences) if entity}
