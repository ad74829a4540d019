import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annot.errors import Refusal
from annot.gold import mapping
from annot.languages import Analysis, choices, code_of, guess, load, plainly_not_french, tidy
from exports.gold import GoldLine
from tests.languages import treebanks

SIX = ["fr", "en", "de", "es", "it", "pt"]
LEMMAS = {
    "en": "Mice.n>mouse span.n>span spun.v>spin things.n>thing bigger.a>big tired.a>tired more.r>more "
    "to_run.v>run meeting.n>meeting meeting.v>meet",
    "de": "häusern.n>Haus HAUS.n>Haus Lehrerinnen.n>Lehrerin Halle.n>Halle Ging.v>gehen verloren.v>verlieren "
    "größere.a>groß begeisterte.a>begeistert fängt_an.v>anfangen sich_freuen.v>freuen Gartenstühle.n>Gartenstuhl",
    "es": "trabajo.n>trabajo trabajo.v>trabajar luces.n>luz canciones.n>canción imágenes.n>imagen crisis.n>crisis "
    "volverían.v>volver autoproclamó.v>autoproclamar vengo.v>venir consumen.v>consumir "
    "directoras.n>directora españolas.a>español dicho.v>decir levantarse.v>levantar dámelo.v>dar",
    "it": "amiche.n>amica città.n>città uomini.n>uomo morte.n>morte bellissime.a>bello scritto.v>scrivere "
    "lavarsi.v>lavare porta.v>portare porta.n>porta",
    "pt": "ações.n>ação animais.n>animal homens.n>homem boas.a>bom feito.v>fazer fazê-lo.v>fazer trabalho.v>trabalhar",
}


@pytest.mark.parametrize(("code", "case"), [(code, case) for code in LEMMAS for case in LEMMAS[code].split()])
def test_a_form_gets_the_lemma_of_the_targets_part_of_speech(code, case):
    tagged, lemma = case.replace("_", " ").split(">")
    found = load(code).analyse(*tagged.rsplit(".", 1))
    assert (found.lemma, found.flag in ("", "ambiguous")) == (lemma, True)


@pytest.mark.parametrize(
    ("code", "right", "unharmed"),
    [
        ("fr", 98, 99.5),
        ("en", 98, 99.5),
        ("de", 95.5, 98),
        ("es", 95, 97),
        ("it", 95.5, 98.5),
        ("pt", 97, 99.5),
    ],
)
def test_lemmas_agree_with_the_treebanks(data, code, right, unharmed):
    found = treebanks.accuracy(treebanks.lemmas(data, code), code)
    assert found[0] >= right
    assert found[1] >= unharmed


@pytest.mark.parametrize(
    ("code", "typed", "pos", "meant"),
    [
        ("en", "recieve", "v", "receive"),
        ("en", "tommorow", "n", "tomorrow"),
        ("de", "rythmus", "n", "Rhythmus"),
        ("de", "warscheinlich", "a", "wahrscheinlich"),
        ("es", "cancion", "n", "canción"),
        ("es", "rapido", "a", "rápido"),
        ("it", "citta", "n", "città"),
        ("it", "sopratutto", "r", "soprattutto"),
        ("pt", "previlégio", "n", "privilégio"),
    ],
)
def test_a_misspelling_is_flagged_and_its_word_suggested(code, typed, pos, meant):
    assert load(code).analyse(typed, pos).flag == "unknown"
    assert load(code).suggest(typed, pos)[0] == meant


@pytest.mark.parametrize(
    ("code", "typed", "pos"),
    [("en", "quickly", "v"), ("de", "Tisch", "a"), ("es", "mujer", "v"), ("es", "comieron", "n")],
)
def test_a_word_of_another_part_of_speech_is_flagged(code, typed, pos):
    assert load(code).analyse(typed, pos).flag == "pos"


@pytest.mark.parametrize(
    ("code", "typed", "pos", "safe"),
    [
        ("fr", "epreuve", "n", "épreuve"),
        ("fr", "auxilliaires", "n", "auxiliaire"),
        ("fr", "côte", "n", None),
        ("fr", "maladi", "n", None),
        ("fr", "élève", "a", None),
        ("en", "span", "n", None),
        ("en", "happend", "v", None),
        ("nl", "huizen", "n", None),
    ],
)
def test_only_an_unmistakable_correction_may_be_preselected(code, typed, pos, safe):
    assert load(code).correction(typed, pos) == safe


@pytest.mark.parametrize(
    ("code", "typed", "pos", "own", "is_target"),
    [
        ("fr", "directions", "n", "direction", True),
        ("fr", "entrainer", "v", "entraîner", True),
        ("fr", "epreuves", "n", "épreuve", True),
        ("fr", "évènement", "n", "événement", True),
        ("fr", "côté", "n", "côte", False),
        ("fr", "sur", "a", "sûr", False),
        ("fr", "pécher", "v", "pêcher", False),
        ("de", "Maße", "n", "Masse", False),
        ("es", "cancion", "n", "canción", True),
        ("nl", "-", "n", "huis", False),
    ],
)
def test_the_target_is_recognised_however_it_is_spelt(code, typed, pos, own, is_target):
    assert load(code).is_target(typed, pos, own) == is_target


@pytest.mark.parametrize("code", [*SIX, "nl", "ja"])
def test_punctuation_is_no_word_and_leaves_the_ends_of_one(code):
    language = load(code)
    assert {language.analyse(typed, "a").lemma for typed in ("-", "?", "{}", "#NAME?", "#N/A", "。")} == {""}
    assert {language.normalise(typed, "a") for typed in ("large.", "¿Large?", "«large»", "'large'")} == {
        "large"
    }


def test_german_nouns_keep_their_capital_in_a_phrase():
    assert {load("de").analyse(typed, "v").lemma for typed in ("Hilfe leisten", "hilfe leisten")} == {
        "Hilfe leisten"
    }


def test_typed_forms_keep_their_inflection_and_are_still_checked():
    typed = load("fr", "typed")
    assert typed.analyse("Épreuves.", "n") == Analysis("épreuves")
    assert typed.analyse("déclanchera", "v") == Analysis("déclanchera", "unknown")
    assert typed.suggest("déclanchera", "v")[0] == "déclenchera"


def test_without_a_part_of_speech_any_lemma_will_do():
    assert load("fr").analyse("rapidement", "") == Analysis("rapidement")
    assert load("fr").analyse("chevaux", "") == Analysis("cheval")
    assert load("fr").analyse("avec", "") == Analysis("avec")
    assert load("fr").analyse("suis", "").flag == "ambiguous"
    assert load("de").analyse("Häuser", "") == Analysis("Haus")


def test_a_language_without_a_lexicon_counts_words_as_typed_and_offers_a_lemma():
    assert load("nl").analyse(" Huizen ", "n") == Analysis("huizen")
    assert load("nl").suggest("huizen", "n") == ("huis",)
    assert load("nl", "typed").suggest("huizen", "n") == load("kv").suggest("huizen", "n") == ()
    assert load("tr").analyse("İYİ", "a") == Analysis("iyi")


@pytest.mark.parametrize("code", SIX)
@given(st.text("aeosnrÄßé'-. İ\u0301", max_size=9), st.sampled_from(["n", "v", "a", "r", ""]))
def test_any_typing_gets_a_tidy_lemma_and_sound_suggestions(code, typed, pos):
    language = load(code)
    lemma = language.analyse(typed, pos).lemma
    assert lemma == tidy(lemma)
    assert all(language.analyse(word, pos).flag != "unknown" for word in language.suggest(typed, pos))


@pytest.mark.parametrize(
    ("code", "stored", "shown"),
    [
        ("en", "The [dog] 's \" bone \" ; is n't it ?", "The [dog]'s “bone”; isn't it?"),
        ("de", 'Sie [fangen] " heute " [an] , oder ?', "Sie [fangen] „heute“ [an], oder?"),
        ("es", "¿ Qué [pasa] ? ¡ Nada !", "¿Qué [pasa]? ¡Nada!"),
        ("it", "Parla dell' [acqua] ( fredda ) .", "Parla dell’[acqua] (fredda)."),
        ("ar", "هل هو [هادئ] ؟", "هل هو [هادئ]؟"),
        ("fr", "C' est l' [eau ] , dit - il ; ( enfin ) ...", "C’est l’[eau], dit-il\u202f; (enfin)…"),
        ("fr", 'Un " [mot] " : 3,5 % ?', "Un «\u202f[mot]\u202f»\u00a0: 3,5\u00a0%\u202f?"),
        ("fr", "Peut - être celle - ci - il [faut] voir", "Peut-être celle-ci – il [faut] voir"),
        (
            "fr",
            "[Venez] - vous ? A - t - il le ' la ' ?",
            "[Venez]-vous\u202f? A-t-il le «\u202fla\u202f»\u202f?",
        ),
        (
            "fr",
            "Voir http://a.fr/?b à 10:30, l'[an] prochain!",
            "Voir http://a.fr/?b à 10:30, l’[an] prochain\u202f!",
        ),
        ("fr", "L' eau bout ; enfin .", "L’eau bout\u202f; enfin."),
    ],
)
def test_a_sentence_is_shown_as_printed_whatever_its_pieces(code, stored, shown):
    pieces = load(code).display(*stored.replace("]", "[").split("["))
    assert "".join(f"[{piece}]" if at % 2 else piece for at, piece in enumerate(pieces)) == shown


def test_scripts_have_their_direction():
    assert [load(code).direction for code in ("he", "ar", "fa", "heb", "fr", "ja", "zz")] == ["rtl"] * 4 + [
        "ltr"
    ] * 3


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("fr", "français FRA fre fr-CA French"),
        ("de", "German ger Deutsch allemand"),
        ("ru", "русский"),
        ("lad", "lad"),
    ],
)
def test_a_language_is_read_from_its_name_or_any_code(code, names):
    assert set(map(code_of, names.split())) == {code}


@pytest.mark.parametrize("typed", ["", "frenchh", "zz", "12"])
def test_an_unknown_language_is_refused(typed):
    with pytest.raises(Refusal, match="Give its code"):
        code_of(typed)


def test_the_list_of_languages_starts_with_those_that_have_lemmas():
    assert list(choices("fr").values())[:3] == ["Français", "Anglais", "Allemand"]
    assert all(code_of(code) == code for code in choices("en"))


def test_sentences_in_another_language_are_noticed():
    assert plainly_not_french(["Wir helfen gern."])
    assert plainly_not_french(["El perro duerme en la casa."])
    assert plainly_not_french(["Это спокойный человек."])
    assert not plainly_not_french(["L' attaquant de Manchester United a raté son penalty aujourd'hui ."])


def test_only_the_campaigns_language_is_loaded():
    script = (
        "import sys; opened = []\n"
        "sys.addaudithook(lambda event, what: event == 'open' and opened.append(str(what[0])))\n"
        "from annot.languages import load; load('es').suggest('cancion', 'n')\n"
        "import os; print(*sorted(os.path.basename(p) for p in opened if p.endswith(('gz', 'plzma'))))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["es.plzma", "large_es.msgpack.gz"]


@pytest.mark.parametrize("code", SIX)
def test_a_treebanks_language_is_guessed(data, code):
    with gzip.open(next((data / "ud").glob(f"{code}_*.gz")), "rt", encoding="utf-8") as stream:
        texts = [line[9:] for line in stream if line.startswith("# text = ")]
    assert (guess(texts), plainly_not_french(texts)) == (code, code != "fr")


def test_a_neighbouring_language_is_not_guessed():
    assert guess(["De hond van de buren slaapt in de tuin, want het is een warme dag."]) is None
    assert guess(["El gos dels veïns dorm al jardí amb la seva pilota, perquè avui fa molta calor."]) is None
    assert guess([]) is None


@pytest.mark.parametrize(
    ("code", "form", "lemma", "pos", "is_form"),
    [
        ("en", "found", "find", "v", True),
        ("en", "lay", "lie", "v", True),
        ("en", "best", "well", "r", True),
        ("en", "cat", "dog", "n", False),
        ("fr", "suis", "suivre", "v", True),
        ("fr", "table", "chaise", "n", False),
        ("nl", "huizen", "huis", "n", True),
        ("nl", "kat", "huis", "n", False),
    ],
)
def test_a_form_belongs_to_a_lemma_on_any_reading(code, form, lemma, pos, is_form):
    assert load(code).is_form_of(form, lemma, pos) == is_form


@pytest.mark.parametrize(
    ("code", "guessed", "verb"), [("es", "levantarse", "levantar"), ("de", "sich freuen", "freuen")]
)
def test_a_run_may_write_a_verb_with_its_pronoun_unless_forms_are_typed(code, guessed, verb):
    gold = [GoldLine("1", "x.v", ((verb, 1),))]
    assert mapping.derive(gold, code, "lemmas") == {("x.v", guessed): verb}
    assert mapping.derive(gold, code, "typed") == {}


@pytest.mark.parametrize(
    ("code", "lemma", "pos", "form"),
    [
        ("fr", "fonder", "v", "fondée"),
        ("en", "pull", "v", "pulled"),
        ("de", "Frage", "n", "Fragen"),
        ("es", "rojo", "a", "rojas"),
    ],
)
def test_a_lemmas_inflections_are_found(code, lemma, pos, form):
    assert form in load(code).inflections(lemma, pos)
