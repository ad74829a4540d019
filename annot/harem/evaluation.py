"""The whole chain: read, align, filter, choose among ALTs, total."""

from dataclasses import dataclass, field

from annot.harem import cautions, choice, listing
from annot.harem.align import align, charge_left_out
from annot.harem.measures import (
    Classification,
    Counts,
    Identification,
    Measure,
    classification,
    identification,
)
from annot.harem.scenario import INVENTORIES, Scenario, Scope, documents_of, scope_of
from annot.locale import Message
from exports.files import File
from exports.harem.alignments import read_alignments
from exports.harem.collection import read_collection
from exports.harem.records import Selection


@dataclass(frozen=True)
class Evaluation:
    identification: Identification
    categories: Counts
    types: Counts
    combined: Measure
    flat: Counts
    warnings: list[Message]
    scenario: Scenario
    scope: Scope
    settled: list[listing.Settled] = field(repr=False)

    def alignments(self) -> list[listing.Row]:
        return [row for document in self.settled for row in listing.rows(document, self.scope)]

    def by_category(self) -> dict[str, Classification]:
        """The same alignments, seen one category at a time. A vague entity counts in each of its own."""
        records = [record for document in self.settled for record in document.classified]
        figures = {}
        for category in INVENTORIES[self.scenario.inventory]:
            alone = self.scope._replace(selection={category: ()})
            totals = classification(choice.selected(records, alone), alone)
            if totals.categories.gold or totals.categories.system:
                figures[category] = totals
        return figures


def evaluate(gold: File, run: File | None = None, scenario: Scenario | None = None) -> Evaluation:
    """Score a run against a golden collection or, with no run, read `gold` as evaluated alignments.

    Raises FileError for a file that cannot be read, and Refusal for a scenario that cannot be met.
    """
    scenario = scenario or Scenario()
    filtered_by: Selection | None = None
    if run is None:
        documents, filtered_by, warnings = read_alignments(gold)
        documents = list(map(charge_left_out, documents))
    else:
        gold_documents, run_documents = read_collection(gold), read_collection(run)
        by_id = {document.heading.id: document for document in run_documents}
        aligned = [align(document, by_id.get(document.heading.id)) for document in gold_documents]
        documents = [one.document for one in aligned]
        warnings = list(cautions.about_documents(gold_documents, run_documents, aligned))
    scope = scope_of(scenario, filtered_by)
    documents = documents_of(scenario, documents)
    settled = []
    for document in documents:
        parts = choice.selected_parts(document.parts, scope)
        classified = choice.for_classification(parts, scope, scenario.relative)
        settled.append(listing.Settled(document.heading.id, choice.for_identification(parts), classified))
    inventory = INVENTORIES[scenario.inventory]
    known = {**inventory, **{name: types for name, types in (filtered_by or {}).items() if types}}
    return Evaluation(
        identification([record for one in settled for record in one.identified]),
        *classification([record for one in settled for record in one.classified], scope),
        warnings=[*warnings, *cautions.about_labels(documents, known)],
        scenario=scenario,
        scope=scope,
        settled=settled,
    )
