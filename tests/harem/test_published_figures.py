"""Against the golden collection, LREC 2006 and the output of the 2008 programs."""

import json
import re
from collections import Counter
from fractions import Fraction

import pytest
from pytest import approx  # noqa: PT013

from annot.harem import INVENTORIES, evaluate
from annot.harem.align import align
from exports.files import File, read_file
from exports.harem.collection import read_collection
from exports.harem.records import Alt
from tests.harem.samples import counts

# LREC 2006, table 2, in the order of the inventory.
OCCURRENCES = {
    "PESSOA": [856, 79, 10, 10, 19, 137],
    "ORGANIZACAO": [224, 462, 230, 61],
    "TEMPO": [335, 39, 62, 5],
    "LOCAL": [17, 906, 86, 126, 161],
    "OBRA": [74, 89, 10, 51],
    "ACONTECIMENTO": [23, 62, 45],
    "ABSTRACCAO": [228, 36, 34, 14, 45, 40, 4, 76],
    "COISA": [39, 9, 37],
    "VALOR": [62, 370, 53],
    "VARIADO": [42],
}
JSON_NAMES = {"G": "gold", "maxG": "gold", "S": "system", "maxS": "system", "C": "correct", "V": "correct"}
JSON_NAMES |= {"sp": "spurious", "mi": "missing", "P": "precision", "R": "recall", "F": "f"}
JSON_NAMES |= {"over": "over_generation", "under": "under_generation"}


@pytest.fixture(scope="module")
def gold(data):
    return read_file(data / "harem/ColeccaoDouradaHAREM.txt")


@pytest.fixture(scope="module")
def xml_edition(data):
    return read_file(data / "harem/PrimeiroHarem_v5_flattened.xml")


@pytest.fixture(scope="module")
def documents(gold):
    return read_collection(gold)


@pytest.fixture(scope="module")
def evaluation(gold, xml_edition):
    return evaluate(gold, xml_edition)


@pytest.fixture(params=["small-gold.sgml small-system.sgml", "small-2008.avalida", "small-2008.emir"])
def small(request, data, lexgold):
    paths = [data / "harem" / name for name in request.param.split()]
    return lambda *options: json.loads(lexgold("harem", *paths, "--json", *options).stdout)


def test_the_golden_collection_has_its_published_counts(documents):
    parts = [part for document in documents for part in document.parts]
    alts = [part for part in parts if isinstance(part, Alt)]
    spans = [part for part in parts if not isinstance(part, Alt)]
    omitted = "".join("o" if span.omitted else " " for span in spans).split()
    spans += [span for alt in alts for alternative in alt.alternatives for span in alternative]
    entities = [span.entity for span in spans if span.entity]

    assert (len(documents), len(entities), len(omitted)) == (129, 5132, 14)
    assert sum(len(entity.labels) > 1 for entity in entities) == 131
    assert Counter(len(alt.alternatives) for alt in alts) == {2: 64, 3: 1}
    assert Counter(label for entity in entities for label in entity.labels) == {
        (category, name): count
        for category, types in INVENTORIES["first"].items()
        for name, count in zip(types, OCCURRENCES[category], strict=True)
    }


@pytest.mark.parametrize(("scenario", "options"), [("absolute", []), ("relative", ["--relative"])])
def test_the_small_example_gives_its_semantic_totals(data, small, scenario, options):
    expected = json.loads((data / "harem/small-expected.json").read_text())[scenario]
    found = small(*options)
    for measure in ("categories", "types", "combined", "flat"):
        figures = {JSON_NAMES[name]: float(Fraction(value)) for name, value in expected[measure].items()}
        assert found[measure] == approx(figures, abs=1e-12)


def test_the_small_example_gives_the_identification_of_the_2008_programs(small):
    def row(figures):
        return [figures[JSON_NAMES[name]] for name in ("G", "S", "C", "sp", "mi", "P", "R", "F")]

    found = small()["identification"]
    assert row(found) == approx([10, 10, 41 / 6, 1, 1, *[41 / 60] * 3])
    assert found["combined_error"] == approx((1 + 1 + 19 / 6) / 12)
    assert row(found["muc"]) == approx([10, 10, 6, 4, 4, 0.6, 0.6, 0.6])
    selective = small("--select", "PESSOA:LOCAL")["identification"]
    assert row(selective) == approx([7, 7, 10 / 3, 3, 2, *[10 / 21] * 3])


def test_each_pair_of_the_small_example_has_the_weight_and_csc_of_the_2008_programs(data, small):
    emir = (data / "harem/small-2008.emir").read_text()
    without_the_loser = re.sub(r"<ALT1>.*</ALT1>", "", emir, flags=re.DOTALL)
    expected = re.findall(r" CSC\((.*?)\) Peso\((.*?)\)", without_the_loser)
    rows = small("--alignments")["alignments"]
    assert len(rows) == 12
    assert [row["csc"] for row in rows] == approx([float(csc) for csc, _ in expected])
    assert [row["weight"] for row in rows] == approx([float(weight) for _, weight in expected])


def test_the_xml_edition_gives_the_identification_of_the_2008_programs(evaluation):
    found = evaluation.identification
    assert (round(found.precision, 6), round(found.recall, 6)) == (0.990793, 0.951750)


def test_neither_departure_applies_to_the_xml_edition(documents, xml_edition, evaluation):
    """Which is why nothing separates these figures from those of 2008."""
    run = {document.heading.id: document for document in read_collection(xml_edition)}
    assert run.keys() == {document.heading.id for document in documents}

    spurious_in_alts = {
        record
        for document in documents
        for part in align(document, run[document.heading.id]).document.parts
        for records in getattr(part, "alternatives", [])
        for record in records
        if record.gold is None
    }
    counted = {record for document in evaluation.settled for record in document.identified}
    assert spurious_in_alts
    assert not spurious_in_alts & counted


def test_a_document_left_out_differs_from_2008_by_its_gold_entities_alone(gold, xml_edition):
    """The 2008 programs score such a run as if the gold had no such document either."""

    def without_the_first_document(file):
        return File(file.name, re.sub(rb"<DOC[ >].*?</DOC>", b"", file.data, count=1, flags=re.DOTALL))

    run = without_the_first_document(xml_edition)
    as_in_2008 = counts(evaluate(without_the_first_document(gold), run).identification)
    ours = counts(evaluate(gold, run).identification)
    left_out = gold.data.partition(b"</DOC>")[0].count(b"TIPO=")
    assert left_out > 0
    assert [one - other for one, other in zip(ours, as_in_2008, strict=True)] == [left_out, 0, 0, 0, left_out]


def test_the_later_labels_are_named_in_a_warning(evaluation):
    (warning,) = [message.text() for message in evaluation.warnings if "inventory" in message.text()]
    assert all(label in warning for label in ("LOCAL/HUMANO", "OBRA/PLANO", "OUTRO/OUTRO"))


def test_the_golden_collection_finds_all_of_itself(gold):
    result = evaluate(gold, gold)
    assert [result.identification.f, result.categories.f, result.types.f, result.flat.f] == [1, 1, 1, 1]
