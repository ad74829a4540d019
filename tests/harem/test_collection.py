import contextlib
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annot.errors import FileError
from annot.harem import as_json, evaluate
from exports.files import File
from exports.harem import markup
from exports.harem.collection import read_collection
from exports.harem.records import Alt
from tests.harem.samples import document, file

ORIGINAL = document("Vi [São João] & a [P&G/ORGANIZACAO:EMPRESA+OBRA:PRODUTO]\nquando 1 < 2 | 3 > 2.")
XML = """<?xml version="1.0"?>
<!DOCTYPE colHAREM [ <!ELEMENT DOC (#PCDATA|EM|P)*> ]>
<colHAREM versao="1"><!-- <DOC> -->
<DOC DOCID="D1"><P>Vi <EM ID="1" CATEG="LOCAL" TIPO="ADMINISTRATIVO" COMENT="a > b">S&#227;o
Jo<!-- sic -->&#xE3;o</EM> &amp; a</P><P/>
<P><EM TIPO='EMPRESA|PRODUTO' CATEG='ORGANIZACAO|OBRA'>P&amp;G</EM> quando 1 <![CDATA[<]]> 2 | 3 &gt; 2.</P>
</DOC></colHAREM>"""


def entities(source):
    (only,) = read_collection(source)
    return [(part.entity.text, *map(str, part.entity.labels)) for part in only.parts if part.entity]


@pytest.mark.parametrize(
    "data",
    [
        ORIGINAL.encode("latin-1"),
        ORIGINAL.encode("utf-8-sig"),
        ORIGINAL.encode("utf-16"),
        ORIGINAL.replace("\n", "\r\n").encode(),
        ORIGINAL.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", ORIGINAL).encode(),
        ORIGINAL.replace("ORGANIZACAO", "Organização").replace("TIPO=", "tipo = ").encode(),
        ORIGINAL.replace('"', "").encode(),
        ORIGINAL.replace("<LOCAL ", '<LOCAL\nMORF="M,S" ').encode(),
        f"Corrida 1\n\n{ORIGINAL}\n\n".encode(),
        XML.encode(),
    ],
    ids=lambda data: "",
)
def test_every_way_of_writing_a_collection_reads_the_same(data):
    assert entities(File("run", data)) == [
        ("São João", "LOCAL/ADMINISTRATIVO"),
        ("P&G", "ORGANIZACAO/EMPRESA", "OBRA/PRODUTO"),
    ]
    result = evaluate(file(ORIGINAL), File("run", data))
    assert (result.flat.f, result.warnings) == (1, [])


@pytest.mark.parametrize(
    ("tag", "labels"),
    [
        ("EM", []),
        ('EM CATEG="LOCAL|OBRA"', ["LOCAL/OUTRO", "OBRA/OUTRO"]),
        ('EM CATEG="LOCAL|OBRA" TIPO="|ARTE"', ["LOCAL/OUTRO", "OBRA/ARTE"]),
        ('EM CATEG="OBRA" TIPO="ARTE|PRODUTO"', ["OBRA/ARTE", "OBRA/PRODUTO"]),
        ('EM CATEG="OBRA|OBRA" TIPO="ARTE|ARTE" SUBTIPO="CASA|PINTURA"', ["OBRA/ARTE"]),
    ],
)
def test_incomplete_labels_are_filled_in_where_they_are_unambiguous(tag, labels):
    assert entities(file(document(f"<{tag}>X</EM>"))) == [("X", *labels)]


def test_only_a_bar_outside_any_tag_separates_alternatives():
    (only,) = read_collection(file(document("<ALT>[a|b/OBRA:ARTE+LOCAL:VIRTUAL]|a&#124;b|</ALT>")))
    (alt,) = [part for part in only.parts if isinstance(part, Alt)]
    assert [[span.text for span in spans] for spans in alt.alternatives] == [["a|b"], ["a|b"], []]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (document('<LOCAL TIPO="X">Beja\n'), 6, "<LOCAL> is still open at the </TEXTO> of line 8"),
        (document("<EM>Vila\n[Real]</EM>"), 6, "<EM> is still open at the <LOCAL> of line 7"),
        (document("\n<LOCAL>Beja</OBRA>"), 7, "</OBRA> closes <LOCAL>"),
        (document('<LOCAL TIPO="X" Beja</LOCAL>'), 6, "</LOCAL> closes nothing"),
        (document('<LOCAL TIPO="X>Beja</LOCAL>'), 6, "broken or repeated attribute"),
        (document("<LOCAL TIPO=“X”>Beja</LOCAL>"), 6, "straight quotes"),
        (document('<LOCAL TIPO="X" TIPO="Y">Beja</LOCAL>'), 6, "broken or repeated attribute"),
        (document('<LOCAL|OBRA TIPO="ARTE">Beja</LOCAL|OBRA>'), 6, "differ in number"),
        (document("<EM> </EM>"), 6, "no text"),
        (document("<ALT>a|a"), 6, "<ALT> is still open"),
        (document("<!-- a"), 6, "comment never ends"),
        (document("a").replace("</DOC>", ""), 1, "<DOC> is still open at the end of the file"),
        (document("a").replace("</DOC>", "") + document("b", "D2"), 1, "<DOC> is still open at the <DOC>"),
        (document("a") * 2, 9, "D1 is already on line 1"),
        (document("a", name=" "), 1, "no identifier"),
        (document("<DOCID>D2</DOCID>"), 6, "second <DOCID>"),
        (document("a") + '<OBRA TIPO="ARTE">b</OBRA>', 9, "outside any document"),
        ("Beja", None, "no <DOC>"),
        ("", None, "no <DOC>"),
        # Limits
        ('<!DOCTYPE a [\n<!ENTITY b "&c;&c;">]>' + document("&b;"), 2, "<!ENTITY>"),
        (document("<ALT>" * 10_000), 6, "<ALT> is still open at the <ALT>"),
        (document("<OMITIDO><P>" * 10_000), 6, "<P> is still open at the <OMITIDO>"),
        (document("<ALT>" + "a|" * 20 + "a</ALT>"), 6, "more than 20 alternatives"),
        (document("[" + "a" * 2001 + "]"), 6, "more than 2,000 characters in an entity"),
        (document(f'<EM ID="{"1" * 2000}">a</EM>'), 6, "more than 2,000 characters in a tag"),
        (document("[a/" + "+".join(["A:B"] * 51) + "]"), 6, "more than 50 labels"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_broken_markup_gets_the_file_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FileError) as caught:
        read_collection(file(text, "run.sgml"))
    assert str(caught.value).startswith(f"run.sgml: line {line}: " if line else "run.sgml: no")
    assert cause in str(caught.value)
    assert caught.value.message.text("fr").startswith("run.sgml : ")


def test_a_file_with_too_many_tags_is_refused(monkeypatch):
    monkeypatch.setattr(markup, "MAX_TAGS", 20)
    with pytest.raises(FileError, match="more than 20 tags"):
        read_collection(file(document("[a] " * 10)))


PIECES = [
    "[Rio]",
    "[Rio de 12/OBRA:ARTE]",
    "<ALT>",
    "</ALT>",
    "<ALT>[Rio]|Rio</ALT>",
    "<OMITIDO>",
    "</OMITIDO>",
]
PIECES += ["<EM", "<EM>", "</EM>", "<P/>", "<!--", "-->", "&#0;", "&#xD800;", "&#99999999;", *' |<>"=\n1&é']
markup_soup = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: document("".join(pieces)))


@given(st.one_of(st.binary(), markup_soup.map(str.encode)))
def test_any_bytes_give_a_score_or_a_file_error(data):
    with contextlib.suppress(FileError):
        result = as_json(evaluate(File("gold", data), File("run", data)), by_category=True, alignments=True)
        assert 0 <= result["flat"]["correct"] <= result["identification"]["correct"]
