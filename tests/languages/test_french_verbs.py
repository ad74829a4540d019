import pytest

from annot.languages import load
from annot.languages.french_verbs import infinitives, pronominal
from exports.files import read_file
from exports.mapping import read_mapping

FRENCH = load("fr")


@pytest.mark.parametrize(
    "typed",
    ["se baser", "s'appuyer", "s'élever", "s'habiller", "se hisser", "se rendre compte", "s'en aller"],
)
def test_the_pronoun_that_a_lemma_loses_can_be_put_back(typed):
    assert pronominal(FRENCH.analyse(typed, "v").lemma) == typed


def test_a_participle_leads_to_its_infinitives():
    assert infinitives("plu") == ("plaire", "pleuvoir")
    assert infinitives("mange") == infinitives("rapide") == ()


def test_the_official_mapping_of_participles_is_derived_but_for_its_slip(data):
    mapping = read_mapping(read_file(data / "semdis2014/mapping.txt"))
    pairs = [(verb, participle) for (target, verb), participle in mapping.items() if target.endswith(".a")]
    assert len(pairs) > 100
    assert [p for verb, p in pairs if verb.removeprefix("se ") not in infinitives(p)] == ["épanouir"]
