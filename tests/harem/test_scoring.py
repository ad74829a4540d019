import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from annot.errors import Refusal
from annot.harem import Scenario, evaluate
from annot.harem.align import weigh
from tests.harem.samples import counts, document, file, score, warnings

DEPARTMENT = "Departamento de Cultura Científica do Centro Acadêmico Pedro Nunes"


@pytest.mark.parametrize(
    ("gold", "system", "weight"),
    [
        (DEPARTMENT, "Departamento de Cultura", 1 / 6),  # LREC 2006
        (DEPARTMENT, "Científica do Centro Acadêmico Pedro Nunes", 1 / 3),
        ("Instituto D.Francisco Gomes", "Instituto", 1 / 8),  # Linguateca's page on AvalIDa
        ("Instituto D.Francisco Gomes", "D.Francisco Gomes", 3 / 8),
        ("1937", "37", 0),
        ("3º", "2 ao 3º", 1 / 6),
        ("Bora Bora", "Bora", 1 / 4),
        ("Rio-Sul.", "RIO SUL", 1),
    ],
)
def test_a_pair_weighs_half_its_share_of_common_words(gold, system, weight):
    assert weigh(gold, system) == approx(weight)


@pytest.mark.parametrize(
    ("gold", "run", "expected"),
    [
        ("[Vila Real]", "[Vila] [Real]", (1, 2, 0.5, 0, 0)),
        ("[Vila] [Real]", "[Vila Real]", (2, 1, 0.5, 0, 0)),
        ("[Vila Nova] [Porto Alto]", "[Vila] [Nova Porto] [Alto]", (2, 3, 0.5 + 1 / 3, 0, 0)),
        ("[Museu de Arte]", "Museu [de] Arte", (1, 1, 0, 1, 1)),
        ("[Beja] ou Beja", "Beja ou [Beja]", (1, 1, 0, 1, 1)),
        ("Vi [Beja], ontem", "Olha : vi\n[BEJA] , ontem", (1, 1, 1, 0, 0)),
        ("em [1937]", "em 19[37]", (1, 1, 0, 0, 0)),
        ("<OMITIDO>[Leeds] and York</OMITIDO> [Beja]", "Leeds and [York] [Beja]", (1, 1, 1, 0, 0)),
        ("<OMITIDO>Um</OMITIDO> [Beja]", "[Um] [Beja]", (1, 1, 1, 0, 0)),
        ("<OMITIDO>York</OMITIDO> [Beja]", "[York Beja]", (1, 1, 0.25, 0, 0)),
        ("<ALT>[Beja]|Beja</ALT> e [Beja]", "Beja e [Beja]", (1, 1, 1, 0, 0)),
    ],
)
def test_entities_are_aligned_by_occurrences_of_tokens(gold, run, expected):
    assert counts(score(gold, run).identification) == approx(expected)


@pytest.mark.parametrize(
    ("gold", "run", "expected"),
    [
        ("<ALT>[Duque]|Duque</ALT>", "Duque", (0, 0, 0, 0, 0)),
        ("<ALT>[Duque]|Duque</ALT>", "[Duque]", (1, 1, 1, 0, 0)),
        ("<ALT>[Torre Alta]|[Torre] [Alta]</ALT>", "Torre Alta", (1, 0, 0, 0, 1)),
        ("<ALT>[Beja-Elvas]|[Beja]-[Elvas]</ALT>", "[Beja]-[Elvas]", (2, 2, 2, 0, 0)),
        # The 2008 programs would not charge for Sala.
        ("<ALT>Sala da [Torre]|Sala da Torre</ALT>", "[Sala] da [Torre]", (1, 2, 1, 1, 0)),
        # An entity that reaches into an ALT is not spurious there if it is paired outside, or in another.
        ("[Torre] <ALT>Alta|Alta</ALT>", "[Torre Alta]", (1, 1, 0.25, 0, 0)),
        ("<ALT>[Torre]|[Torre]</ALT> <ALT>Alta|Alta</ALT>", "[Torre Alta]", (1, 1, 0.25, 0, 0)),
        ("<ALT>Torre|Torre</ALT> <ALT>Alta|Alta</ALT>", "[Torre Alta]", (0, 1, 0, 1, 0)),
        ("<ALT>[Torre] Alta|<OMITIDO>Torre Alta</OMITIDO></ALT>", "[Torre Alta]", (0, 0, 0, 0, 0)),
    ],
)
def test_each_alt_is_chosen_in_the_systems_favour(gold, run, expected):
    assert counts(score(gold, run).identification) == approx(expected)


def test_each_task_chooses_its_own_alternative():
    result = score("<ALT>[Beja/PESSOA:GRUPOMEMBRO]|[Beja]</ALT>", "[Beja/PESSOA:MEMBRO]")
    assert [(row.task, row.gold_labels) for row in result.alignments()] == [
        ("identification", "LOCAL/ADMINISTRATIVO"),
        ("classification", "PESSOA/GRUPOMEMBRO"),
    ]
    assert result.categories.f == 1


def test_the_right_type_settles_a_tie_between_alternatives():
    assert score("<ALT>[Beja]|[Beja/LOCAL:VIRTUAL]</ALT>", "[Beja]").flat.f == 1


@pytest.mark.parametrize(
    ("gold", "system", "csc"),
    [
        ("LOCAL:VIRTUAL", "OBRA:ARTE", 0),
        ("ABSTRACCAO:OBRA", "OBRA:OBRA", 0),
        ("LOCAL:VIRTUAL", "LOCAL:OUTRO", 1),
        ("LOCAL:VIRTUAL", "LOCAL:VIRTUAL", 9 / 5),
        ("LOCAL:VIRTUAL", "LOCAL:VIRTUAL+LOCAL:CORREIO", 8 / 5),
        ("LOCAL:VIRTUAL+OBRA:ARTE", "LOCAL:CORREIO+OBRA:ARTE", 7 / 4),
        ("VALOR:MOEDA", "VALOR:MOEDA+VALOR:A+VALOR:B+VALOR:C", 1),
        ("VARIADO:OUTRO", "VARIADO:OUTRO", 1),
        ("BICHO:GATO", "BICHO:GATO", 1),
    ],
)
def test_the_combined_score_rewards_the_category_then_the_type(gold, system, csc):
    assert score(f"[X/{gold}]", f"[X/{system}]").combined.correct == approx(csc)


@pytest.mark.parametrize(
    ("scenario", "csc"),
    [
        ({}, 7 / 4),
        ({"inventory": "mini"}, 5 / 3),
        ({"selection": {"OBRA": ()}}, 7 / 4),
        ({"selection": {"OBRA": ("ARTE", "PRODUTO")}}, 3 / 2),
    ],
)
def test_the_number_of_types_follows_the_scenario(scenario, csc):
    result = score("[X/OBRA:ARTE]", "[X/OBRA:ARTE]", **scenario)
    assert (result.combined.correct, result.combined.f) == approx((csc, 1))


def test_a_selection_acts_after_alignment_and_before_the_relative_filter():
    gold = "[Vila/OBRA:ARTE] [Real] [Beja/OBRA:ARTE] [Elvas] [Faro/OBRA:ARTE]"
    run = "[Vila Real] [Beja] [Elvas/OBRA:ARTE] [Faro/OBRA:ARTE]"
    assert counts(score(gold, run, selection={"LOCAL": ()}).categories) == (2, 2, 0.25, 1, 1)
    relative = score(gold, run, selection={"LOCAL": ()}, relative=True)
    assert counts(relative.categories) == (1, 1, 0.25, 0, 0)
    assert counts(relative.identification) == (2, 2, 0.25, 1, 1)


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ({"selection": {"LUGAR": ()}}, "LUGAR cannot be selected here. Choose among: PESSOA, "),
        ({"selection": {"OBRA": ("PRODUTO",)}, "inventory": "mini"}, "OBRA/PRODUTO cannot"),
        ({"genre": "Poesia"}, "Poesia cannot be selected here. Choose among: Web"),
    ],
)
def test_a_scenario_that_cannot_be_met_is_refused(scenario, cause):
    with pytest.raises(Refusal, match=cause):
        score("[Beja]", "[Beja]", **scenario)


def test_scores_can_be_limited_to_a_genre_or_an_origin():
    gold = file(document("[Beja]", "A", "Técnico", "BR") + document("[Faro] [Elvas]", "B"))
    assert evaluate(gold, gold, Scenario(genre="tecnico")).flat.gold == 1
    assert evaluate(gold, gold, Scenario(origin="PT")).flat.gold == 2


def test_a_system_that_only_delimits_is_scored_for_identification_alone():
    result = score("[Beja] Faro", "<EM>Beja</EM> <EM>Faro</EM>")
    assert counts(result.identification) == (1, 2, 1, 1, 0)
    assert counts(result.categories) == (1, 0, 0, 0, 1)
    assert (result.categories.precision, result.categories.recall, result.types.f) == (None, 0, None)
    assert "no category" in warnings(result)


def test_a_document_left_out_is_missing_and_a_foreign_one_is_ignored():
    gold = document("[Beja]", "A") + document("[Faro] <ALT>[Duque]|Duque</ALT>", "B")
    result = evaluate(file(gold), file(document("[Beja]", "A") + document("[Faro]", "C")))
    assert counts(result.identification) == (2, 1, 1, 0, 1)
    assert [message.text().rpartition(": ")[2] for message in result.warnings] == ["B.", "C."]


@pytest.mark.parametrize(
    ("gold", "run", "warning"),
    [
        ("[Beja]", "[Beja/LOCAL:HUMANO]", "as written: LOCAL/HUMANO × 1."),
        ("[Beja]", "<LOCAL>Beja</LOCAL>", "a category but no type: 6."),
        ("[Beja]", "[Beja] hoje", "may slip: D1 (hoje)."),
        ("[Beja]", "<ALT>[Beja]|Beja</ALT>", "only the first alternative is scored: 6."),
        ("<ALT>[Beja]|Faro</ALT>", "[Beja]", "the first is taken as the text: 6."),
        ("[Um] [Beja]", "Um [Beja]", "only stop words or punctuation: 6."),
    ],
)
def test_what_may_be_a_slip_is_scored_with_a_warning(gold, run, warning):
    result = score(gold, run)
    assert result.identification.correct == 1
    assert len(result.warnings) == 1
    assert warnings(result).endswith(warning)


def test_figures_by_category_charge_a_confusion_to_both_categories():
    gold, run = "[Beja] [Faro] [Eva/PESSOA:INDIVIDUAL]", "[Beja] [Faro/OBRA:ARTE] Eva"
    figures = score(gold, run, relative=True).by_category()
    assert {name: counts(one.categories) for name, one in figures.items()} == {
        "LOCAL": (2, 1, 1, 0, 1),
        "OBRA": (0, 1, 0, 1, 0),
    }


LABELS = ["LOCAL:VIRTUAL", "LOCAL:CORREIO", "OBRA:ARTE"]
# Twelve words, cut into stretches of which some are entities.
cuts = st.lists(st.tuples(st.integers(1, 3), st.sampled_from([None, *LABELS])), min_size=12, max_size=12)
texts = st.lists(st.sampled_from(["Rio", "Mar", "Sol"]), min_size=12, max_size=12)


def stretches(cut):
    start = 0
    for length, label in cut:
        if start < 12:
            yield range(start, min(start + length, 12)), label
        start += length


def annotated(text, cut):
    pieces = [(" ".join(text[index] for index in span), label) for span, label in stretches(cut)]
    return " ".join(f"[{piece}/{label}]" if label else piece for piece, label in pieces)


@given(texts, cuts, cuts)
def test_on_unaltered_text_aligning_by_occurrences_is_overlapping(text, gold_cut, run_cut):
    gold, run = ([(set(span), one) for span, one in stretches(cut) if one] for cut in (gold_cut, run_cut))

    def unmatched(these, those):
        return sum(not any(span & its and label == one for its, one in those) for span, label in these)

    flat = score(annotated(text, gold_cut), annotated(text, run_cut)).flat
    assert (flat.gold, flat.system) == (len(gold), len(run))
    assert (flat.spurious, flat.missing) == (unmatched(run, gold), unmatched(gold, run))


@given(texts, cuts, cuts, st.booleans())
def test_swapping_gold_and_run_swaps_precision_and_recall(text, one, other, relative):
    one, other = annotated(text, one), annotated(text, other)
    forth, back = score(one, other, relative=relative), score(other, one, relative=relative)
    for name in ("identification", "categories", "types", "combined", "flat"):
        assert getattr(forth, name).precision == approx(getattr(back, name).recall)
    assert forth.flat.correct <= forth.categories.correct <= forth.identification.correct
