"""What can be scored, but may not be what the user meant: one warning for each kind."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from annot.harem.align import STOP_WORDS, Aligned, every_record
from annot.locale import Message
from exports.harem.records import NO_TYPE, AlignedDocument, Alt, Document, Entity, Selection
from exports.harem.tokens import tokens

EXAMPLES_SHOWN = 5
LABELS_SHOWN = 50


def about_documents(
    gold: Sequence[Document], run: Sequence[Document], aligned: Sequence[Aligned]
) -> Iterator[Message]:
    gold_ids, run_ids = ({document.heading.id: None for document in side} for side in (gold, run))
    yield from _listing(
        Message("Gold documents that the run leaves out; their entities count as missing"),
        [name for name in gold_ids if name not in run_ids],
    )
    yield from _listing(
        Message("Documents of the run that are not in the gold, and are ignored"),
        [name for name in run_ids if name not in gold_ids],
    )
    yield from _listing(
        Message("Documents whose tokens differ between gold and run, so that alignments may slip"),
        [f"{one.document.heading.id} ({one.altered[:40]})" for one in aligned if one.altered],
    )
    yield from _listing(
        Message(
            "Lines of the gold with an ALT whose alternatives differ in text; the first is taken as the text"
        ),
        [str(alt.line) for alt in _alts(gold) if not _repeats_its_text(alt)],
    )
    yield from _listing(
        Message("Lines of the run with an ALT, of which only the first alternative is scored"),
        [str(alt.line) for alt in _alts(run)],
    )
    yield from _listing(
        Message(
            "Lines of the gold with an entity that cannot be aligned, having only stop words or punctuation"
        ),
        [
            str(record.gold.line)
            for one in aligned
            for record in every_record(one.document.parts)
            if record.gold and not record.pairs and STOP_WORDS.issuperset(tokens(record.gold.text))
        ],
    )


def about_labels(documents: Sequence[AlignedDocument], known: Selection) -> Iterator[Message]:
    records = [record for document in documents for record in every_record(document.parts)]
    gold = [record.gold for record in records if record.gold]
    system = {pair.system.key: pair.system for record in records for pair in record.pairs}
    yield from _about_side(gold, known, Message("the gold"))
    yield from _about_side(list(system.values()), known, Message("the run"))


def _about_side(entities: Sequence[Entity], known: Selection, side: Message) -> Iterator[Message]:
    labels = (label for entity in entities for label in entity.labels)
    outside = Counter(label for label in labels if label.type not in known.get(label.category, ()))
    untyped = {label for label in outside if label.type == NO_TYPE and label.category in known}
    yield from _listing(
        Message("Labels of {side} that are outside the inventory, and are compared as written", side=side),
        [f"{label} × {count}" for label, count in outside.most_common() if label not in untyped],
        LABELS_SHOWN,
    )
    yield from _listing(
        Message("Lines of {side} with an entity that has a category but no type", side=side),
        [str(entity.line) for entity in entities if not untyped.isdisjoint(entity.labels)],
    )
    yield from _listing(
        Message("Lines of {side} with an entity that has no category; a selection leaves it out", side=side),
        [str(entity.line) for entity in entities if not entity.labels],
    )


def _alts(documents: Iterable[Document]) -> Iterator[Alt]:
    return (part for document in documents for part in document.parts if isinstance(part, Alt))


def _repeats_its_text(alt: Alt) -> bool:
    return len({"".join(tokens(" ".join(span.text for span in spans))) for spans in alt.alternatives}) == 1


def _listing(what: Message, items: Sequence[str], at_most: int = EXAMPLES_SHOWN) -> Iterator[Message]:
    shown = ", ".join(items[:at_most])
    if len(items) > at_most:
        yield Message("{what}: {shown} and {count} more.", what=what, shown=shown, count=len(items) - at_most)
    elif items:
        yield Message("{what}: {shown}.", what=what, shown=shown)
