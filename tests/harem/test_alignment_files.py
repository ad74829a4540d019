import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from annot.errors import FileError, Refusal
from annot.harem import INVENTORIES, Scenario, evaluate
from exports.files import File
from exports.harem import alignments
from exports.harem.selection import write_selection
from tests.harem.samples import counts, document, file, tagged, warnings


def record(gold, system, verdicts="Correcto"):
    return f"{tagged(gold)} ---> [{tagged(system)}]:[{verdicts}]\n"


def partial(weight):
    return f"Parcialmente_Correcto_por_Excesso({weight}; {1 - weight})"


def emir(weight):
    return (
        "{Categoria(Correcto:[] Espúrio:[OBRA] Em_Falta:[LOCAL]) Tipo(Correcto:[] Espúrio:[] Em_Falta:[]) "
        f"CSC(0.0) Peso({weight})}}"
    )


def alt(*alternatives):
    blocks = (f"<ALT{number}>\n{text}</ALT{number}>\n" for number, text in enumerate(alternatives, 1))
    return f"<ALT>\n{''.join(blocks)}</ALT>\n"


def score(text, **scenario):
    return evaluate(file(text), None, Scenario(**scenario))


BEJA = record("[Beja]", "[Beja]")
WHOLE = (
    "HAREM-001-00001 PT Web\n"
    + record("[Évora, (Sé)]", "[Évora], [Sé]", f"{partial(0.25)}, {partial(0.25)}")
    + record("[Faro]", "null", "Em_Falta")
    + alt(record("<ESPURIO>Beja</ESPURIO>", "[Beja]", "Espurio"), BEJA)
    + record("<ESPURIO>Olá</ESPURIO>", "[Olá]", "Espurio")
)


@pytest.mark.parametrize("verdict", [partial, emir])
def test_weights_never_count_in_over_generation(verdict):
    system = "[Rua/OBRA:ARTE], [Sol/OBRA:ARTE]"
    result = score(record("[Rua do Sol]", system, f"{verdict(0.2)}, {verdict(0.1)}"))
    assert result.identification.correct == approx(0.3)
    for measure in (result.categories, result.flat):
        assert (measure.spurious, measure.over_generation, measure.under_generation) == (2, 1, 1)


@pytest.mark.parametrize(
    "data",
    [
        WHOLE.encode("latin-1"),
        WHOLE.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        WHOLE.replace("]:[", "]::[").encode(),
        WHOLE.replace("]:[", "] : [").replace("0.", "0,").encode(),
        WHOLE.replace("0.25", "2.5E-1").encode(),
        WHOLE.replace("Em_Falta", "EmFalta").replace("Espurio", "Espúrio").encode(),
        WHOLE.replace("Évora", "<1>Évora</1>").replace("Beja", "<12>Beja</12>").encode(),
        WHOLE.replace("HAREM-001-00001 PT Web\n", "").lower().encode(),
        (WHOLE + record("<OMITIDO>York</OMITIDO>", "[York]")).encode(),
    ],
    ids=lambda data: "",
)
def test_every_dialect_reads_the_same(data):
    result = evaluate(File("alignments", data))
    assert (counts(result.flat), result.warnings) == ((3, 4, 1.5, 1, 1), [])


VILA = record("[Vila]", "[Vila e Real]", partial(1 / 6))
REAL = record("[Real]", "[Vila e Real]", partial(1 / 6))


@pytest.mark.parametrize(
    ("text", "system_entities"),
    [
        (VILA + REAL, 1),
        (REAL + VILA, 2),
        (VILA + VILA, 2),
        (BEJA + BEJA, 2),
        (VILA + BEJA + REAL, 3),
        (f"DOC A\n{VILA}EOD\nDOC B\n{REAL}EOD", 2),
        (VILA + alt(REAL, REAL), 1),
        (alt(VILA, VILA) + REAL, 1),
        (alt(BEJA + BEJA, BEJA + BEJA), 2),
        (VILA.replace("Vila e", "<1>Vila</1> e") + REAL.replace("Vila e", "<2>Vila</2> e"), 2),
        (VILA.replace("[<LOCAL", '[<LOCAL ID="1"') + REAL.replace("[<LOCAL", '[<LOCAL ID="2"'), 2),
    ],
    ids=lambda value: "",
)
def test_the_system_entity_of_a_many_to_one_counts_once(text, system_entities):
    assert score(text).categories.system == system_entities


def test_a_system_entity_that_the_winning_alternative_leaves_out_is_spurious():
    longer = record("[Sala Azul Nova]", "[Sala]", partial(1 / 6))
    result = score(alt(longer + record("[Faro]", "null", "Em_Falta") + BEJA, BEJA))
    assert counts(result.identification) == (1, 2, 1, 1, 0)


def test_the_scenario_line_of_a_file_sets_the_number_of_types():
    text = "#LOCAL(ADMINISTRATIVO,VIRTUAL):OBRA(*)\n" + BEJA
    assert score(text).combined.correct == 1.5
    assert score(text, selection={"LOCAL": ()}).combined.correct == 1.5
    with pytest.raises(Refusal, match="Choose among: LOCAL, OBRA"):
        score(text, selection={"PESSOA": ()})


def test_a_file_that_spells_out_miniharem_needs_no_option():
    label = "[Golf/COISA:MEMBROCLASSE]"
    result = score(f"{write_selection(INVENTORIES['mini'])}\n{record(label, label)}")
    assert (result.combined.correct, result.warnings, result.scope.selection) == (1.75, [], None)


def test_the_heading_of_a_document_gives_its_origin_and_genre():
    assert score(f"A BR Web\n{BEJA}B PT Web\n{BEJA}{BEJA}", origin="PT", genre="Web").flat.gold == 2


def test_a_file_cut_short_draws_a_warning():
    assert "cut short" in warnings(score(f"DOC A\n{BEJA}"))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (BEJA.replace(":[Correcto]", ""), 2, "expected something like ]:[Correcto]"),
        (BEJA.replace("--->", "->"), 2, "expected something like ---> ["),
        (BEJA.replace("</LOCAL>]", "]"), 2, "expected something like <LOCAL"),
        (record("[Beja]", "[Beja]", "Certo"), 2, "found 'Certo'"),
        (record("[Beja]", "[Beja]", "Correcto, Correcto"), 2, "one verdict for each"),
        (record("[Beja]", "[Beja]", emir(1.5)), 2, "weighs from 0 to 1"),
        (record("[Beja]", "[Beja]", emir("NaN")), 2, "expected something like Correcto"),
        (record("[Beja]", "null"), 2, "does not fit"),
        (record("[Beja]", "[Beja]", "Espurio"), 2, "does not fit"),
        (f"<ALT>\n<ALT1>\n{BEJA}</ALT1>\n", 2, "never closed"),
        ("<ALT>\n<ALT1>\n<ALT>\n", 2, "never closed"),
        (f"<ALT>\n{BEJA}", 3, "out of place"),
        ("</ALT>", 2, "out of place"),
        (alt(*[""] * 21), 43, "more than 20 alternatives"),
        ("#LOCAL(", 2, "cannot read the scenario"),
        ("#LOCAL\n#OBRA", 3, "one scenario"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_broken_record_gets_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FileError) as caught:
        score(BEJA + text)
    assert str(caught.value).startswith(f"file.txt: line {line}: ")
    assert cause in str(caught.value)


def test_a_collection_alone_is_not_taken_for_alignments():
    with pytest.raises(FileError, match="give the golden collection and the run"):
        score(document("[Beja] ---> Faro"))


def test_a_file_with_too_many_lines_is_refused(monkeypatch):
    monkeypatch.setattr(alignments, "MAX_LINES_AND_TAGS", 20)
    with pytest.raises(FileError, match="more than 20 lines and tags"):
        score(BEJA * 5)


@given(st.integers(0, len(WHOLE)), st.integers(0, 40), st.text("<>[]{}(),;:/\n#01.E ALT", max_size=3))
def test_a_damaged_file_gives_a_score_or_a_file_error(start, length, insert):
    with contextlib.suppress(FileError):
        result = score(WHOLE[:start] + insert + WHOLE[start + length :])
        assert 0 <= result.flat.correct <= result.identification.correct <= 3
