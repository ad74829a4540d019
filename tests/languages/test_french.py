import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annot.languages import Analysis, fold, load, tidy
from annot.languages.tables import Table, loaded_once, table
from exports.files import read_file
from exports.gold import read_gold

PIECES = [
    "se ",
    "s'",
    "S’",
    "(se)",
    "(",
    ")",
    " ",
    ".",
    "«",
    "en ",
    "tirs",
    "Œ",
    "İ",
    "\u0301",
    "\u200d",
    "ن",
]
TYPING = st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=7).map("".join))

FRENCH = load("fr")


@pytest.mark.parametrize(
    ("typed", "pos", "lemma"),
    [
        ("tirs", "n", "tir"),
        ("interpellé", "v", "interpeller"),
        ("interpellées", "a", "interpellé"),
        ("directrices", "n", "directrice"),
        ("directrices", "a", "directeur"),
        ("nouvelle", "a", "nouveau"),
        ("nouvel", "a", "nouveau"),
        ("nouvelles", "n", "nouvelle"),
        ("matches", "n", "match"),
        ("yeux", "n", "oeil"),
        ("représailles", "n", "représailles"),
        ("fils", "n", "fils"),
        ("arcs-en-ciel", "n", "arc-en-ciel"),
        ("connais", "v", "connaître"),
        ("vite", "r", "vite"),
        ("ŒUVRES", "n", "oeuvre"),
        ("Amitie\u0301s", "n", "amitié"),
        ("« tirs. »", "n", "tir"),
        ("(tirs) !", "n", "tir"),
        ("se baser", "v", "baser"),
        ("S’ appuie", "v", "appuyer"),
        ("(se) baser", "v", "baser"),
        ("baser (se)", "v", "baser"),
        (" ?! ", "n", ""),
    ],
)
def test_a_sound_word_gets_its_lemma_and_no_flag(typed, pos, lemma):
    assert FRENCH.analyse(typed, pos) == Analysis(lemma)


@pytest.mark.parametrize(
    ("typed", "pos", "expected"),
    [
        ("Epreuves", "n", ("epreuves", "unknown", ())),
        ("déclancher", "v", ("déclancher", "unknown", ())),
        ("rapidement", "n", ("rapidement", "pos", ())),
        ("avec", "v", ("avec", "pos", ())),
        ("suis", "v", ("être", "ambiguous", ("suivre",))),
        ("Équipes  dirigeantes", "n", ("équipes dirigeantes", "phrase", ())),
        ("se rendre compte", "v", ("rendre compte", "phrase", ())),
        ("s’en aller", "v", ("s'en aller", "phrase", ())),
    ],
)
def test_a_doubtful_word_is_flagged_and_never_corrected(typed, pos, expected):
    assert FRENCH.analyse(typed, pos) == expected


def test_a_kept_form_is_normalised_and_checked_but_not_lemmatised():
    assert FRENCH.analyse("Œuvres.", "n", keep=True) == Analysis("oeuvres")
    assert FRENCH.analyse("suis", "v", keep=True) == Analysis("suis")
    assert FRENCH.analyse("se baser", "v", keep=True) == Analysis("se baser")
    assert FRENCH.analyse("epreuve", "n", keep=True) == Analysis("epreuve", "unknown")


def test_tidy_removes_what_cannot_be_seen():
    assert tidy("\ufeff l’e\u200b\u0301\u00adte\u0301\x00\t\n in\u200ddien\ud800 ") == "l'été indien"
    assert tidy("می\u200cروم") == "می\u200cروم"


def test_near_duplicates_fold_together_and_other_words_do_not():
    assert fold("Entraîneur") == fold("entraineur") != fold("entraîneuse")
    assert fold("chef-d’œuvre") == fold("chef d'oeuvre")
    assert fold("extra-plat") == fold("extraplat")


@settings(max_examples=400)
@given(TYPING, st.sampled_from("nvar"), st.sampled_from(["fr", "fr", "tr"]), st.booleans())
def test_a_lemma_is_its_own_lemma_and_is_tidy(typed, pos, language, keep):
    lemma = load(language).analyse(typed, pos, keep).lemma
    assert load(language).analyse(lemma, pos, keep).lemma == lemma == tidy(lemma)


@given(TYPING)
def test_both_unicode_forms_are_one_word(typed):
    assert tidy(unicodedata.normalize("NFD", typed)) == tidy(unicodedata.normalize("NFC", typed))


@pytest.mark.parametrize("source", ["lexique", "dicollecte"])
def test_forms_from_all_over_the_tables_lead_to_unflagged_lemmas(source):
    for pos in "nvar":
        for form, *_ in list(table(source).entries(pos))[::97]:
            lemma = FRENCH.analyse(form, pos).lemma
            assert FRENCH.analyse(lemma, pos) == Analysis(lemma), form


def test_a_table_finds_every_row():
    rows = {f"w{number:04}": [[str(copy)] for copy in range(number % 4)] for number in range(2000)}
    lines = "".join(f"n\t{word}\t{cell}\n" for word, cells in rows.items() for (cell,) in cells)
    found = Table(f"# notice\n\n{lines}".encode())
    assert {word: found.rows("n", word) for word in rows} == rows
    assert found.rows("a", "w0001") == found.rows("v", "w1999") == found.rows("n", "w") == []


def test_threads_share_one_load():
    load = loaded_once(lambda _: sleep(0.02) or object())
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(load, ["table"] * 8))) == 1


def test_all_300_target_forms_get_their_lemma(data):
    xml = (data / "semdis2014/lexsubfr_semdis2014_test.xml").read_text(encoding="utf-8")
    targets = [
        (form, lemma, pos)
        for lemma, pos, body in re.findall(r'<lexelt item="(.*?)\.(.)">(.*?)</lexelt>', xml, re.DOTALL)
        for form in re.findall("<head>(.*?)</head>", body)
    ]
    assert len(targets) == 300
    assert [form for form, lemma, pos in targets if FRENCH.analyse(form, pos).lemma != lemma] == []


def test_the_official_gold_passes_unchanged_but_for_its_one_plural(data):
    gold = read_gold(read_file(data / "semdis2014/semdis2014_lexsub_gold.txt"))
    words = {(word, line.target[-1]) for line in gold for word, _ in line.weights}
    assert len([word for word, _ in words if " " not in word]) == 1051
    assert [word for word, pos in words if FRENCH.analyse(word, pos).lemma != word] == ["maux"]
