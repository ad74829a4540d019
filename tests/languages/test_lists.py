import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annot.errors import FileError
from exports.files import File
from exports.synonyms import SynonymSet, read_frequencies, read_spellings, read_synonyms
from tests.exports.samples import table_of

PAIRS = [SynonymSet(("été", "saison"), headed=True), SynonymSet(("vif", "rapide", "alerte"), headed=True)]
PIECES = ["UTF-8\n", "KOI8-R\n", "a|1\n", "(noun)|b", "00000001-n\tlemma\t", "mot", *'\n\t,;.|"( 1e-', "234"]


def file(text, encoding="utf-8"):
    return File("list", text.encode(encoding))


def test_mythes_gives_meanings_without_antonyms_or_notes():
    text = "UTF-8\r\nbig|2\r\n(adj)|large|huge (similar term)|small (antonym)\r\n-|major|big\r\n"
    assert read_synonyms(file(text)) == [
        SynonymSet(("big", "large", "huge"), "a", headed=True),
        SynonymSet(("big", "major"), "", headed=True),
    ]


@pytest.mark.parametrize(
    ("declared", "saved", "word"),
    [("ISO8859-2", "iso8859-2", "łódź"), ("ISO8859-1", "latin-1", "été"), ("ISO8859-1", "utf-8", "été")],
)
def test_mythes_is_read_in_the_charset_that_it_declares_or_in_utf_8(declared, saved, word):
    found = read_synonyms(file(f"{declared}\n{word}|1\n(Adverbe Nom)|{word}s\n", saved))
    assert found == [SynonymSet((word, f"{word}s"), "nr", headed=True)]


def test_wordnet_words_that_share_a_synset_are_synonyms():
    text = (
        "# Test\tfra\n00000001-a\tfra:lemma\tvif\n00000001-n\tfra:lemma\tseul\n"
        '00000001-a\tfra:def\t0\t"qui va vite\n00000001-s\tlemma\tsur_le_qui-vive\n'
    )
    assert read_synonyms(file(text)) == [SynonymSet(("vif", "sur le qui-vive"), "a")]


@pytest.mark.parametrize(
    "content",
    [
        file('mot,synonyme\nété,saison\nvif,"rapide, alerte"\n'),
        file("Ma liste, mai\n\nMot;Synonymes\nété;saison\n;\nvif;rapide|alerte;\n", "cp1252"),
        file("synonym,source,word\nsaison,,été\nrapide;alerte,book,vif\n"),
        file("été\tsaison, saison\nvif\trapide, alerte\n", "utf-16"),
        File("list", table_of(["word", "synonym"], [["été", "saison"], ["vif", "rapide;alerte"]], "xlsx")),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(content):
    assert read_synonyms(content) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "mot,fréquence\nété,1200.5\n2,3\nvif,1\nvif,2\n",
        "été;1 200,5\n2;3,0\nvif;3,0\n",
        'Titre\n\nword,count\nété,"1,200.5"\n2,3\nvif,3e0\n',
        "été\t1200.5\n2\t3\nvif\t3\nTotal\t1206.5\n",
        "été 1200,5\n2 3\nvif 3\n",
        "1200.5\tété\n3\t2\n3\tvif\n",
        "   1200.5 été\n      3 2\n      3 vif\n",
    ],
)
def test_frequencies_read_alike_however_they_were_written(text):
    assert read_frequencies(file(text)) == {"été": 1200.5, "2": 3, "vif": 3}


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_synonyms, "", "no synonyms"),
        (read_synonyms, "UTF-8\na|1\n-|b\nc|2\n-|d\n", "line 4: expected “word"),
        (read_synonyms, "UTF-8\na|3\n-|b\nc|1\n-|d\n", "line 2: expected “word"),
        (read_synonyms, "00000001-n\tlemma\ta\noops\n", "line 2: expected a synset"),
        (read_synonyms, "a,b\nc,d,n\n", "line 2: expected two columns"),
        (read_synonyms, "a,12\n", "line 1: expected two columns"),
        (read_synonyms, "".join(f"00000001-n\tlemma\tw{n}\n" for n in range(4000)), "million pairs"),
        (read_frequencies, "a,b\n", "expected two columns"),
        (read_frequencies, "a,-1\nb,2\n", "line 1: expected two columns"),
        (read_frequencies, "a,1\nb,many\n", "line 2: expected two columns"),
        (read_frequencies, "a\t999\nb\t1,234\n", "line 2: .* decimals or thousands"),
        (read_frequencies, "a\t0.5\nb\t1,5\n", "line 2: .* written like the others"),
        (read_frequencies, "mot,freq\na,n/a\nb,2\n", "line 2: expected two columns"),
        (read_frequencies, "mot,freq\na,1,5\nb,2\n", "line 2: expected two columns"),
        (read_frequencies, "a\t1e999\n", "line 1"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_bad_list_is_refused_with_its_line(read, text, message):
    with pytest.raises(FileError, match=message):
        read(file(text))


@given(st.one_of(st.binary(), st.lists(st.sampled_from(PIECES)).map(lambda parts: "".join(parts).encode())))
def test_any_bytes_give_a_usable_list_or_a_message(content):
    def attempt(read, nothing):
        try:
            return read(File("list", content))
        except FileError:
            return nothing

    assert all(len(set(entry.words)) > 1 and all(entry.words) for entry in attempt(read_synonyms, []))
    assert all(word and 0 <= count < math.inf for word, count in attempt(read_frequencies, {}).items())


@pytest.mark.parametrize("text", ["été\ntir\n", "Ma liste\n\nMot;note\nété;rare\ntir;\n", "12 été\n7 tir\n"])
def test_a_spelling_list_gives_its_words_without_title_header_or_numbers(text):
    assert read_spellings(file(text)) == ["été", "tir"]
