import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from annot.errors import FileError
from annot.languages import code_of
from annot.sentence import Sentence
from exports.archives import write_zip
from exports.files import File
from exports.problems import Problems
from exports.sentences import read_sentences, write_sentences_xml
from exports.sentences.records import Draft, checked
from exports.sentences.table import sentence_table
from exports.tables import FORMATS, write_table
from tests.exports.samples import table_of

HEADER = "id,lemma,pos,sentence\n"
TEXT = st.text(st.sampled_from("<>&;#]\"' \r\n\t\x85é😀a"), max_size=12)


def read(text, encoding="utf-8"):
    return read_sentences(File("s", text.encode(encoding)))


def corpus(context, prologue=""):
    return (
        f'{prologue}<corpus lang="fr-FR"><lexelt item="clé.n">\n'
        f'<instance id="007"><context>{context}</context></instance></lexelt></corpus>'
    )


def problems(text):
    with pytest.raises(FileError) as caught:
        read(text)
    return [problem.text() for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("path", "count", "language"),
    [
        ("semdis2014/lexsubfr_semdis2014_test.xml", 300, "fr"),
        ("semeval2007/lexsub_test.xml", 1710, "en"),
        ("semeval2007/lexsub_trial.xml", 300, "en"),
    ],
)
def test_the_official_files_import_with_no_character_lost(data, path, count, language):
    source = (data / path).read_text(encoding="utf-8")
    # HTML reads &#150; as Windows-1252; in XML it is the character of that number.
    mended = re.sub(r"&#(\d+) ?;", lambda match: chr(int(match[1])), source)
    expected = [html.unescape(text) for text in re.findall("<context>(.*?)</context>", mended, re.DOTALL)]
    found = read(source)
    assert [f"{s.before}<head>{s.form}</head>{s.after}" for s in found.sentences] == expected
    assert (len(expected), code_of(found.language)) == (count, language)
    assert read(write_sentences_xml(found.sentences, language)).sentences == found.sentences


@given(
    st.lists(st.tuples(st.sampled_from(["a&b", "l'é\""]), TEXT, TEXT), min_size=1),
    st.sampled_from(["fr", "fi", None]),
)
def test_written_xml_is_well_formed_and_reads_back_the_same(parts, language):
    sentences = [
        Sentence(0, f"0{number}<", f"{lemma}.n.v", lemma, "v", before, "mot ", after)
        for number, (lemma, before, after) in enumerate(parts)
    ]
    xml = write_sentences_xml(sentences, language)
    assert read(xml)[:2] == (sentences, {"fr": "french"}.get(language, language))
    contexts = etree.fromstring(xml.encode()).iter("context")
    assert ["".join(context.itertext()) for context in contexts] == ["".join(s.parts) for s in sentences]


@pytest.mark.parametrize("format", FORMATS)
def test_every_table_format_gives_the_same_sentences(format):
    rows = [
        ["007", "clé", "NOM", "- La <head>clé </head>[sic]"],
        ["8", "stand.n.v", "verbe", "They [stood] […] [1]"],
        ["9", "aise\u0301", "Adj.", "[aisés]"],
    ]
    data = table_of(["Identifiant", "Lemme", "Catégorie", "Phrase"], rows, format)
    assert [sentence[1:8] for sentence in read_sentences(File("s", data)).sentences] == [
        ("007", "clé.n", "clé", "n", "- La ", "clé ", "[sic]"),
        ("8", "stand.n.v", "stand", "v", "They ", "stood", " […] [1]"),
        ("9", "aisé.a", "aisé", "a", "", "aisés", ""),
    ]


def test_a_target_column_gives_the_whole_name():
    for text in (
        "id,target,sentence\n1,bar.n.v,[bar]",
        "id,lemma,pos,sentence,target\n1,bar,v,[bar],bar.n.v",
    ):
        assert read(text).sentences[0][2:5] == ("bar.n.v", "bar", "v")


def test_every_problem_is_named_by_its_line():
    rows = {
        "1,a,n,no mark": "no target",
        "2,a,n,<head>a</head> <head>a</head>": "more than one target",
        "3,a,n,[a] [b]": "more than one target",
        "4,a,n,</head>a<head>": "no target",
        "1,a,n,[a]": "already used on line 2",
        "5,a,prep,[a]": "“prep” is not a known part of speech",
        "6,a,,[a]": "has no part of speech",
        "7 b,a,n,[a]": "the id “7 b”",
        "8,a::b,n,[a]": "the lemma “a::b”",
        "9,,n,[a]": "no lemma",
        ",a,n,[a]": "no id",
        "10,a,n,[a]\x0b.": "U+000B",
        "11,a,n,[a], unquoted": "under no column name",
        "12,a,n,[a]" + "x" * 10_000: "longer than 10,000",
    }
    found = problems(HEADER + "\n".join(rows))
    for line, (problem, cause) in enumerate(zip(found, rows.values(), strict=True), 2):
        assert problem.startswith(f"line {line}: ")
        assert cause in problem


def test_references_are_mended_without_losing_a_character():
    context = "&#8211 ; &amp; R&D &eacute;&x; <![CDATA[&amp;]]><i>&oe;</i><head>clé</head>"
    found = read(corpus(context, '\n<?xml version="1.0"?><!DOCTYPE corpus [<!ENTITY oe "œ">]>'))
    assert (found.sentences[0].before, found.language) == ("– & R&D é&x; &amp;œ", "fr-FR")


@pytest.mark.parametrize(
    ("declared", "saved"),
    [("ISO-8859-15", "iso8859-15"), ("UTF-8", "cp1252"), ("ISO-8859-15", "utf-8"), ("UTF-16", "utf-16")],
)
def test_xml_keeps_its_accents_in_any_encoding(declared, saved):
    xml = corpus("Le cœur de la <head>clé</head>", f'<?xml version="1.0" encoding="{declared}"?>')
    assert read(xml, saved).sentences[0].before == "Le cœur de la "


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (corpus("&e;", '<!DOCTYPE c [<!ENTITY e SYSTEM "other.txt">]>'), "line 1: the entity “e”"),
        (corpus("&b;", '<!DOCTYPE c [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'), "line 1: the entity “b”"),
        (corpus("<i>" * 100), "line 2: tags are nested"),
        (corpus("a < b", "\n\n"), "line 4: the XML is broken"),
        (corpus("<head>a</head>")[:-9], "line 2: the XML is broken"),
        (corpus("a</context><context><head>b</head>"), "line 2: this <context> is out of place"),
        (corpus("<head> </head>"), "line 2: no target"),
        ("<html></html>", "the file holds no sentence"),
        ("annotator,item,substitute\nAnn,1,a", "line 1: this is a table of answers"),
        ("target word,Sentence,level\nbig,A big dog.,1\nitem,An item.,1", "line 1: there is no column “id”"),
        (HEADER + "1,aisÃ©,a,Un style [aisÃ©].", "line 2: “aisÃ©” is garbled"),
        (HEADER + "1,clair,a,Un Ã©tÃ© [clair].", "line 2: “Ã©tÃ©” is garbled"),
        (HEADER + "1,chat,n,Le [chat] dort [sic].", "line 2: more than one target"),
        (corpus("<head>a</head>") + '<corpus lang="en"></corpus>', "line 2: the file has two languages"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_its_cause(xml, message):
    assert problems(xml)[0].startswith(message)


def test_the_number_of_sentences_and_of_problems_is_limited(monkeypatch):
    assert problems(HEADER + ",a,n,[a]\n" * 5000)[-1] == "reading stopped after 1000 problems."
    monkeypatch.setattr("exports.sentences.records.MAX_SENTENCES", 1)
    assert problems(HEADER + "1,a,n,[a]\n2,a,n,[a]") == [
        "line 3: the file has more than 1 sentences. Split it."
    ]


def test_the_sentences_are_picked_out_of_an_archive():
    xml = corpus("<head>clé</head>").encode()
    members = [
        File("lexsub.dtd", b"<!ELEMENT lexelt (instance+)>"),
        File("README", b"Hello"),
        File("a.xml", xml),
    ]
    assert read_sentences(File("z", write_zip(members))).sentences[0].id == "007"
    with pytest.raises(FileError, match=r"a\.xml, b\.xml"):
        read_sentences(File("z", write_zip([*members, File("b.xml", xml)])))


def test_two_documents_end_to_end_are_one_corpus_on_the_same_lines():
    prologue = '<?xml version="1.0" ?>\n<!DOCTYPE corpus SYSTEM "lexsub.dtd">\n'
    first = corpus("<head>clé</head>", prologue)
    assert read(first + first.replace("007", "8")).lines == {"007": 4, "8": 7}


@pytest.mark.parametrize(
    ("lemma", "text"),
    [
        ("anfangen", "Wir [fangen] heute [an]."),
        ("give up", "He [gave] it [up]."),
        ("se hâter", "Il [se] le [hâte]."),
    ],
)
def test_a_target_may_be_in_two_pieces(lemma, text):
    (sentence,) = read(f"{HEADER}1,{lemma},v,{text}").sentences
    assert list(sentence.parts) == re.split(r"[\[\]]", text)
    assert read(write_sentences_xml([sentence], "de")).sentences == [sentence]


@pytest.mark.parametrize("format", FORMATS)
def test_a_table_of_sentences_keeps_all_that_they_carry(format):
    found = read(
        "id,lemma,pos,sentence,Genre,source,previous,split\n"
        '1,anfangen,v,Wir [fangen] [an].,Presse,taz:1,"Gut, also.",\n2,U.S.,-,The [U.S.] won.,,,,dev'
    ).sentences
    assert [(s.source, s.previous, s.extra) for s in found] == [
        ("taz:1", "Gut, also.", (("Genre", "Presse"),)),
        ("", "", (("split", "dev"),)),
    ]
    assert (found[1].target, found[1].pos) == ("U.S.", "")
    assert read_sentences(File("s", write_table(sentence_table(found), format))).sentences == found
    assert read(write_sentences_xml(found, "en")).sentences[1][:8] == found[1][:8]


def test_a_rare_garbled_sentence_is_only_pointed_out():
    rows = [f"{n},a,n,[a] {'cafÃ©' if n == 3 else 'café'}" for n in range(20)]
    (warning,) = read(HEADER + "\n".join(rows)).warnings
    assert warning.text() == "1 sentence seems to have garbled characters (line 5)."


def test_every_sentence_of_a_file_without_lines_is_judged_for_garbling():
    drafts = [Draft(0, str(n), "a.n", [text, "a", ""]) for n, text in enumerate(["cafÃ© ", "café "])]
    with pytest.raises(FileError, match=r"^s: “cafÃ©” is garbled"):
        checked(drafts, Problems("s"))


def test_offsets_may_place_the_target_as_in_a_data_set():
    row = '{"id": "1", "sentence": "😀 [Wir] fangen an.", "start": 8, "end": 14, "form": "fangen", "lemma": "anfangen"'
    rest = ', "pos": "v", "second_start": 15, "second_end": 17, "substitutes": [{"word": "beginnen"}], "split": "dev"}'
    (sentence,) = read(row + rest).sentences
    assert (sentence.parts, sentence.extra) == (("😀 [Wir] ", "fangen", " ", "an", "."), (("split", "dev"),))
