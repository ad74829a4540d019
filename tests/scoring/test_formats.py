import contextlib
import io
import tarfile
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annot.errors import FileError
from exports.benchmarks import lines as limits
from exports.files import File
from exports.gold import Gold, GoldLine, item_order, official_script_problems, read_gold, write_gold
from exports.mapping import read_mapping, write_mapping
from exports.runs import Run, RunLine, dump_run, load_run, read_runs, write_run

GOLD = "léger.a 2 ::  fin 3; aérien 1;\ncœur.n 10 ::  centre 2; point central 1;\n"
RUN = "léger.a 2 :: fin ; éthéré\ncœur.n 10 :: centre\n"
MAPPING = "# note\nse hâter(presser.v)-->hâter\n"

words = st.builds(str.__add__, st.text("abéç'(-", min_size=1), st.sampled_from(["", " 10", " 2.5", " de"]))
items = st.sampled_from(["1", "2", "10", "007", "s.1", "phrase 4"])
targets = st.sampled_from(["léger.a", "stand.n.v", "pomme de terre.n"])


def file(text):
    return File("f.txt", text.encode())


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return File("runs.zip", buffer.getvalue())


def test_a_gold_is_written_by_id_then_weight_then_alphabet():
    lines = [
        GoldLine("b", "mot.n", (("x", 1),)),
        GoldLine("10", "mot.n", (("fin", 1), ("étroit", 1), ("Effilé", 1), ("ténu", 2), ("dur", 1))),
        GoldLine("9", "mot.n", (("top 10", 3),)),
        GoldLine("8", "mot.n", ()),
    ]
    assert write_gold(lines) == (
        "mot.n 9 ::  top 10 3;\nmot.n 10 ::  ténu 2; dur 1; Effilé 1; étroit 1; fin 1;\nmot.n b ::  x 1;\n"
    )


def test_a_graded_gold_keeps_every_digit_and_leaves_out_words_rated_zero():
    text = write_gold([GoldLine("1", "mot.n", (("a", 7 / 3), ("b", 3), ("c", 0.0)))], graded=True)
    assert text == "mot.n 1 :: b 3.0; a 2.3333333333333335;\n"


def test_whole_means_are_still_graded():
    assert read_gold(file("mot.n 1 :: a 3.0; b 2.0;")).graded
    assert read_gold(file(GOLD)).kind == "counted"


def test_a_mean_is_never_cut_to_a_count():
    with pytest.raises(ValueError, match="graded=True"):
        write_gold([GoldLine("1", "mot.n", (("a", 2.25),))])


@pytest.mark.parametrize("word", ["a;b", "a::b", "a\nb"])
def test_a_word_that_would_corrupt_the_file_is_refused(word):
    with pytest.raises(FileError, match="sentence “1”"):
        write_gold([GoldLine("1", "mot.n", ((word, 1),))])
    with pytest.raises(FileError, match="sentence “1”"):
        write_run([RunLine("1", "mot.n", (word,))])


@given(st.data(), st.booleans())
def test_a_gold_is_read_back_as_written(drawn, graded):
    weights = st.dictionaries(
        words, st.floats(1e-6, 100) if graded else st.integers(1, 999), min_size=1, max_size=4
    )
    gold = drawn.draw(st.dictionaries(items, st.tuples(targets, weights), min_size=1, max_size=3))
    text = write_gold([GoldLine(item, t, tuple(w.items())) for item, (t, w) in gold.items()], graded)
    lines = read_gold(file(text))
    assert {line.item: (line.target, dict(line.weights)) for line in lines} == gold
    assert lines.graded == graded


@given(st.dictionaries(items, st.tuples(targets, st.lists(words, max_size=4).map(tuple)), max_size=3))
def test_a_run_is_read_back_as_written(run):
    run["first"] = ("mot.n", ("terme",))
    [read] = read_runs(file(write_run(RunLine(item, *rest) for item, rest in run.items())))
    assert {line.item: (line.target, line.guesses) for line in read.lines} == run


@given(st.dictionaries(st.tuples(targets, words), words, max_size=4))
def test_a_mapping_is_read_back_as_written(mapping):
    assert read_mapping(file(write_mapping(mapping))) == mapping


@given(st.lists(st.text(st.characters(codec="utf-8"), min_size=1).map(str.strip).filter(bool), max_size=4))
def test_any_guess_can_be_stored(guesses):
    run = Run("run", [RunLine("1", "mot.n", tuple(guesses))])
    assert load_run("run", dump_run(run)) == run


def test_a_rule_that_cannot_be_written_does_not_spoil_the_mapping():
    good = {("mot.n", "a"): "b"}
    assert read_mapping(file(write_mapping(good | {("mot.n", "x-->y"): "z", ("mot.n", "p\nq"): "r"}))) == good


def test_a_run_is_written_in_the_submission_format():
    lines = [RunLine("10", "mot.n", ()), RunLine("2", "mot.n", ("terme", "nom commun"))]
    assert write_run(lines) == "mot.n 2 :: terme ; nom commun\nmot.n 10 ::\n"


def test_ids_sort_by_value_however_long():
    assert sorted(["a", "9" * 5000, "10", "²", "007"], key=item_order) == ["007", "10", "9" * 5000, "a", "²"]


@pytest.mark.parametrize(
    ("sentences", "cause"),
    [
        ([("s1", "mot.n")], "not whole numbers (s1)"),
        ([("7", "mot.n"), ("007", "mot.n")], "leading zeros"),
        ([("1", "porte-clé.n"), ("2", "stand.n.v"), ("3", "été.n")], "(porte-clé.n, stand.n.v)"),
    ],
)
def test_what_the_official_script_cannot_read_is_named(sentences, cause):
    [problem] = official_script_problems([GoldLine(item, target, (("a", 1),)) for item, target in sentences])
    assert cause in problem.text()


def test_the_official_gold_suits_the_official_script_and_survives_a_rewrite(data):
    text = (data / "semdis2014/semdis2014_lexsub_gold.txt").read_text("utf-8")
    lines = read_gold(file(text))
    assert official_script_problems(lines) == []
    assert sum(weight for line in lines for _, weight in line.weights) == 3961
    # Only the order of ties may differ.
    assert [sorted(line) for line in write_gold(lines).splitlines()] == list(map(sorted, text.splitlines()))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: text.replace("\n", " \n\n;;;\n").encode(),
        lambda text: text.replace(" :: ", "::").replace(" ; ", "\u00a0;").encode(),
    ],
)
def test_files_read_alike_however_they_were_saved(save):
    def guesses(source):
        return [line[:3] for line in read_runs(source)[0].lines]

    assert read_gold(File("f", save(GOLD))) == read_gold(file(GOLD))
    assert guesses(File("f", save(RUN))) == guesses(file(RUN))
    assert read_mapping(File("f", save(MAPPING))) == {("presser.v", "se hâter"): "hâter"}


def test_a_stray_space_makes_no_other_word():
    assert read_gold(file("thin.a 1 :: slim 4;slim  1;")).lines[0].weights == (("slim", 5),)


@pytest.mark.parametrize(
    "line", ['"RANKED"\t"thin.a 1"\t"lean 0.25"\t"slim 0.5"', 'RANKED\tthin.a 1\t"lean 0,25"\t"slim 0,5"']
)
def test_a_ranking_is_read_as_a_spreadsheet_quotes_it(line):
    assert read_runs(file(line))[0].lines == [RunLine("1", "thin.a", ("slim", "lean"), 1)]


def test_a_ranked_run_is_ordered_by_score_with_ties_as_written():
    [run] = read_runs(file("RANKED\tthin.a 1\tlean -2\tvery slim 0.5\tfine 0.5\tflat 1e3\t\n"))
    assert run.ranked
    assert run.lines == [RunLine("1", "thin.a", ("flat", "very slim", "fine", "lean"), 1)]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_gold, GOLD + "mot.n 3 :: a 1; b", "line 3: “b” is not a substitute and its weight"),
        (read_gold, GOLD + "mot.n 3 :: a nan;", "line 3: “a nan” is not"),
        (read_gold, GOLD + "mot.n 3 :: a -1;", "line 3: “a -1” is not"),
        (read_gold, GOLD + "mot.n 3 :: a 2, b 1", "line 3: .* several substitutes"),
        (read_gold, GOLD + "mot.n 3 :: a 2.0; a 1.0;", "line 3: “a” is listed twice"),
        (read_gold, GOLD + "léger.a 2 :: a 1;", "line 3: sentence “2” is already on line 1"),
        (read_gold, "\n", "no substitute"),
        (read_runs, RUN + "mot.n 3 a ; b", "line 3: .* has no “::”"),
        (read_runs, "".join(f"mot.n {n} :: a b\n" for n in range(20)), "line 1: .* several guesses"),
        (read_runs, 'mot.n 1 :: "a" ; "b"', "line 1: every guess is in quotes"),
        (read_runs, "mot.n 1 :: ['a', 'b']", "line 1: every guess is in quotes or brackets"),
        (read_runs, RUN + "3 :: a", "line 3: “3” is not a target and an id"),
        (read_runs, RUN.replace("\n", " "), "line 1: “::” appears twice"),
        (read_runs, "mot.n 3 :: a, b, c", "line 1: .* Separate them with “;”"),
        (read_runs, GOLD, "as in a gold"),
        (read_runs, "RANKED\tmot.n 3\ta nan", "line 1: “a nan” is not a word and its score"),
        (read_runs, RUN + "mot.n 3 :: a, b\nmot.n 4 :: a|b", "(?s)line 3: .* several guesses.*line 4: "),
        (
            read_runs,
            "RANKED\tmot.n 3\ta 1.0 b 0.9\nRANKED\tmot.n 4\ta 1.0 b 0.9",
            "(?s)line 1: .*tabs.*line 2: ",
        ),
        (read_runs, RUN + "mot.n 3 :: fortunÃ©", "line 3: .* garbled"),
        (read_gold, GOLD + "mot.n 3 :: fortunÃ© 1;", "line 3: .* garbled"),
        (read_mapping, MAPPING + "a(mot.n)-->fortunÃ©", "line 3: .* garbled"),
        (
            read_runs,
            '{"id": 1, "substitutes": ["a"]}\n{"id": 2, "substitutes": "a"}',
            "line 2: .*Write each line",
        ),
        (read_runs, '{"substitutes": {"t": ["a"]}}', "not in the Swords layout"),
        (read_gold, "item,target,substitute,weight\n1,mot.n,a,beaucoup", "line 2: a row needs"),
        (read_runs, "", "no run here"),
        (read_runs, RUN + "mot.n 3 :: e" + "\u0301\u0323" * 16, "line 3: .* accents"),
        (read_mapping, MAPPING + "a(mot.n)->b", "line 3: .* is not a rule"),
        (read_mapping, MAPPING + "se hâter(presser.v)-->courir", "line 3: .* already becomes “hâter”"),
    ],
)
def test_what_cannot_be_read_is_an_error_with_its_line(read, text, message):
    with pytest.raises(FileError, match=message):
        read(file(text))


def test_a_message_quotes_little_and_no_control_character():
    with pytest.raises(FileError) as error:
        read_runs(file(RUN + "\x1b[2J" + "x" * 1000))
    assert len(str(error.value)) < 200
    assert str(error.value).isprintable()


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(FileError, match="more than"):
        read_runs(file("x\n" * (limits.MAX_LINES + 1)))
    with pytest.raises(FileError, match="more than"):
        read_runs(zipped(dict.fromkeys("abc", "x\n" * (limits.MAX_LINES // 2))))


@pytest.mark.parametrize("read", [read_gold, read_runs, read_mapping])
@given(
    st.binary()
    | st.lists(
        st.sampled_from(
            [
                *"a1 ;\t\n\r.,()#é",
                "::",
                "-->",
                "RANKED\t",
                "mot.n 1 ::",
                "e-9",
                '{"substitutes":',
                "weight",
                "{",
            ]
        )
    ).map(lambda pieces: "".join(pieces).encode())
)
def test_any_bytes_give_a_result_or_a_file_error(read, content):
    with contextlib.suppress(FileError):
        assert isinstance(read(File("f.txt", content)), list | dict | Gold)


def test_an_archive_gives_its_runs_whatever_lies_beside_them():
    beside = {"README.txt": "Format: mot.n 1 :: a", "paper.pdf": bytes(range(256)), "__MACOSX/._a.txt": "x"}
    runs = read_runs(zipped({"a.txt": RUN, "b.txt": RUN} | beside))
    assert [run.name[-5:] for run in runs] == ["a.txt", "b.txt"]
    assert [name[-9:] for name in runs[0].ignored] == ["paper.pdf"]


def test_a_compressed_tar_is_read():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        member = tarfile.TarInfo("a.txt")
        member.size = len(RUN.encode())
        archive.addfile(member, io.BytesIO(RUN.encode()))
    assert read_runs(File("r.tar.gz", buffer.getvalue()))[0].lines == read_runs(file(RUN))[0].lines


def test_a_broken_run_in_an_archive_is_not_passed_over():
    with pytest.raises(FileError, match=r"b\.txt: line 3"):
        read_runs(zipped({"a.txt": RUN, "b.txt": RUN + "oops"}))
    with pytest.raises(FileError, match="no run here"):
        read_runs(zipped({"README": "text", "notes.txt": "text"}))
