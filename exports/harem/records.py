"""What the HAREM readers return: annotated documents, and alignments between their entities."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from annot.locale import Message

# What HAREM writes as the type of an entity that only has a category.
NO_TYPE = "OUTRO"

# Categories, each with its chosen types. No types means all of them.
Selection = Mapping[str, Sequence[str]]


class Label(NamedTuple):
    category: str
    type: str

    def __str__(self) -> str:
        return f"{self.category}/{self.type}"


class Entity(NamedTuple):
    """A vague entity has several labels; a bare <EM> has none. `key` tells a file's entities apart."""

    key: int
    text: str
    labels: tuple[Label, ...]
    line: int


class Span(NamedTuple):
    """The text between two tags."""

    text: str
    entity: Entity | None
    omitted: bool


class Alt(NamedTuple):
    """Rival segmentations of one stretch of text."""

    alternatives: list[list[Span]]
    line: int


class Heading(NamedTuple):
    id: str
    genre: str = ""
    origin: str = ""


class Document(NamedTuple):
    heading: Heading
    parts: list[Span | Alt]


class Pair(NamedTuple):
    system: Entity
    weight: float


class Alignment(NamedTuple):
    """A gold entity and the system entities aligned with it: missing if none, spurious if no gold."""

    gold: Entity | None
    pairs: tuple[Pair, ...]

    @classmethod
    def spurious(cls, system: Entity) -> "Alignment":
        return cls(None, (Pair(system, 0.0),))


class AlignedAlt(NamedTuple):
    alternatives: list[list[Alignment]]


class AlignedDocument(NamedTuple):
    heading: Heading
    parts: list[Alignment | AlignedAlt]


class AlignmentFile(NamedTuple):
    """`selection` is the scenario that the file was filtered by, if it names one."""

    documents: list[AlignedDocument]
    selection: Selection | None
    warnings: list[Message]
