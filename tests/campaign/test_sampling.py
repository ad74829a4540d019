import csv
import gzip
import io
import random
import re
import unicodedata
from collections import Counter
from functools import partial

import pytest

from annot.campaign import sampling
from annot.campaign.sampling import Request, Target
from annot.errors import FileError, Refusal
from exports.corpora import Corpus

FILLERS = ["rouge", "vert", "matin", "soir", "ville", "route", "table", "porte", "fleuve", "nuage", "pierre"]


def draw(text, language="fr", **request):
    data = text if isinstance(text, bytes) else text.encode()
    corpus = Corpus("c", len(data), partial(io.BytesIO, data), language)
    return sampling.draw([corpus], Request(**request), lambda _: None)


def texts(sample):
    return ["".join(f"[{p}]" if n % 2 else p for n, p in enumerate(s.parts)) for s in sample.sentences()]


def conllu(*words):
    """Each word is its id, form, lemma, tag and, if needed, head, relation and last column."""
    rows = [[*word.split(), *["0", "dep", "_"][len(word.split()) - 4 :]] for word in words]
    return "".join(f"{n}\t{f}\t{le}\t{t}\t_\t_\t{h}\t{r}\t_\t{m}\n" for n, f, le, t, h, r, m in rows) + "\n"


def prose(count, seed=0):
    rng = random.Random(seed)
    return [f"Les chevaux et {' '.join(rng.sample(FILLERS, 6))} {n}." for n in range(count)]


def test_only_whole_sentences_with_the_target_once_are_drawn():
    good = "Les chevaux galopent dans la plaine depuis ce matin."
    bad = [
        "les chevaux arrivent enfin devant la grande porte.",
        "Un cheval attend son maître devant la grande maison",
        "Beau cheval !",
        "Un cheval suit deux autres chevaux sur un chemin creux.",
        "Il dit : « ce cheval est bien trop vieux pour courir.",
        "Voir ce cheval sur www.exemple.fr et sur toutes nos pages.",
        "Ce cheval a Ã©tÃ© vendu hier à un marchand de la ville.",
        "Le cheval " + "très " * 50 + "lent.",
    ]
    sample = draw("\n".join([*bad, good]), words=["cheval.n"], sentences=5)
    assert texts(sample) == [good.replace("chevaux", "[chevaux]")]
    assert sample.warnings[0].text().endswith("cheval.n (1).")


def test_near_duplicates_count_once_and_contexts_vary():
    copies = [f"Les chevaux galopent dans la plaine depuis {n} heures." for n in range(2, 9)] * 20
    alike = [
        f"{start} les chevaux galopent {end}."
        for start, end in [
            ("Hier soir vers minuit", "sous nos fenêtres"),
            ("Quand vient enfin mars", "sans aucun cavalier"),
        ]
    ]
    other = "Un vieux cheval tirait lentement une charrette de foin."
    text = "\n".join([*copies, *alike, other])
    assert len(draw(text, words=["cheval"], sentences=9).sentences()) == 4
    for seed in range(5):
        assert {s.form for s in draw(text, words=["cheval"], sentences=2, seed=seed).sentences()} == {
            "cheval",
            "chevaux",
        }


def test_the_seed_alone_decides_whatever_the_packing():
    text = "\n".join(prose(300))
    first = texts(draw(text, words=["cheval"], sentences=4, seed=1))
    saved = gzip.compress(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert texts(draw(saved, words=["cheval"], sentences=4, seed=1)) == first
    assert texts(draw(text, words=["cheval"], sentences=4, seed=2)) != first


@pytest.mark.parametrize(
    ("language", "word", "text"),
    [
        ("fr", "été", "Cet été restera le plus chaud du siècle."),
        ("hi", "किताब", "यह किताब मैंने कल उस दुकान से खरीदी।"),
    ],
)
def test_accents_and_vowel_signs_belong_to_their_word(language, word, text):
    sample = draw(unicodedata.normalize("NFD", text), language, words=[f"{word}.n"], sentences=1)
    assert texts(sample) == [text.replace(word, f"[{word}]")]


def test_a_sentence_carries_its_line_and_its_neighbours_within_the_document():
    text = "Autre texte.\n\nLes chevaux galopent dans la plaine depuis ce matin.\nIls ont soif.\n"
    (sentence,) = draw(text, words=["cheval"], sentences=1).sentences()
    assert (sentence.source, sentence.previous, sentence.next) == ("c:3", "", "Ils ont soif.")


def test_a_swap_brings_a_new_sentence_and_keeps_the_others():
    sample, target = draw("\n".join(prose(100)), words=["cheval"], sentences=3), Target("cheval", "n")
    before = sample.drawn[target]
    after = sample.swapped(target, before[1]).drawn[target]
    assert (after[0], after[2]) == (before[0], before[2])
    assert after[1] not in before


@pytest.mark.parametrize("comment", ["", "# text = Il parle du cheval de sa voisine.\n"])
def test_conllu_keeps_the_text_of_contractions(comment):
    block = conllu(
        *(
            "1 Il il PRON",
            "2 parle parler VERB",
            "3-4 du _ _",
            "3 de de ADP",
            "4 le le DET",
            "5 cheval cheval NOUN",
        ),
        *("6 de de ADP", "7 sa son DET", "8 voisine voisine NOUN 0 dep SpaceAfter=No", "9 . . PUNCT"),
    )
    assert texts(draw(comment + block, words=["cheval"], sentences=1)) == [
        "Il parle du [cheval] de sa voisine."
    ]


def test_a_german_particle_is_the_second_piece_of_its_verb():
    block = conllu(
        *("1 Wir wir PRON", "2 fangen fangen VERB", "3 heute heute ADV", "4 mit mit ADP", "5 der der DET"),
        *("6 Arbeit Arbeit NOUN", "7 an an ADP 2 compound:prt SpaceAfter=No", "8 . . PUNCT"),
    )
    sample = draw(block, "de", words=["anfangen", "fangen.v"], sentences=1)
    assert texts(sample) == ["Wir [fangen] heute mit der Arbeit [an]."]
    assert list(sample.drawn) == [("anfangen", "v")]


@pytest.mark.parametrize(
    ("data", "language", "asked", "cause"),
    [
        (b"PK\x03\x04\0\0", "fr", {}, "not text"),
        (gzip.compress(b"Une phrase.\n" * 99)[:-9], "fr", {}, "damaged"),
        (b"a " * 2**21, "fr", {}, "line 1: a sentence is far too long"),
        (b"Hevoset juoksevat nopeasti vihrealla niitylla.", None, {}, "Name its language"),
        (b"De paarden lopen vandaag door de groene wei.", "nl", {}, "List the target words"),
        (
            b"Das ist nicht der Hund, den ich mit dem Kind in der Stadt sah.\n" * 9,
            "fr",
            {},
            "in German, not in French",
        ),
        (b"", "fr", {}, "No word has enough"),
        (b"", "fr", {"sentences": 0}, "Ask for 1 to"),
    ],
    ids=range(8),
)
def test_what_cannot_be_sampled_is_refused_with_its_cause(data, language, asked, cause):
    with pytest.raises((FileError, Refusal), match=cause):
        draw(data, language, **asked)


@pytest.mark.parametrize("plain", [False, True])
def test_a_treebank_gives_equal_parts_of_speech_and_its_own_text(tmp_path, data, lexgold, plain):
    corpus = data / "ud" / "fr_sequoia-ud-train.conllu.gz"
    lines = re.findall("# text = (.*)", gzip.decompress(corpus.read_bytes()).decode())
    if plain:
        (corpus := tmp_path / "plain.txt").write_text("\n".join(lines), encoding="utf-8")
    lexgold("sample", corpus, "--targets", 12, "--sentences", 5, "-o", tmp_path / "s.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "s.csv").read_text(encoding="utf-8"))))
    assert Counter(row["pos"] for row in rows) == {"n": 20, "v": 20, "a": 20}
    assert not {"être", "avoir", "faire"} & {row["lemma"] for row in rows}
    assert len({re.sub("</?head>", "", row["sentence"]) for row in rows} & set(lines)) == 60
    assert "Warning" not in lexgold("new", tmp_path / "c.db", tmp_path / "s.csv").stderr
