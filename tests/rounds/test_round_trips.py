"""Every table that a campaign exports imports again, and no other import takes it for something else."""

import csv
import io

import pytest

from annot.campaign import groups, people
from annot.reports import catalogue
from annot.review import decisions
from annot.rounds import saving
from annot.rounds.round import ANSWERS
from db import sentences
from db.connection import revision
from exports.tables import FORMATS

# For each table: the import that takes it, and the tables that its campaign needs first.
TRIPS = {
    "items": ("sentences", []),
    "people": ("people", []),
    "answers": ("answers", ["items"]),
    "history": ("answers", ["items", "people"]),
    "ratings": ("ratings", ["items"]),
    "pool": ("pool", ["items"]),
    "decisions": ("decisions", ["items", "people", "history"]),
    "gold": ("gold", ["items"]),
    "graded": ("gold", ["items"]),
}
# What belongs to the campaign where it happened, or is computed from other tables.
NOT_CARRIED = {
    "people": {"state", "answers", "ratings", "active_minutes", "flags"},
    "answers": {"time", "flag"},
    "ratings": {"time"},
    "pool": {"mean", "ratings"},
    "decisions": {"decision", "time"},
}


@pytest.fixture
def worked(db, bring):
    """A campaign with groups, changed answers, a skip, a word kept as typed, decisions and ratings."""
    bring(["a,1,but", "a,2,", "b,1,tirs", "b,3,test", "pilot,1,essai", "gpt,1,tir", "rogue,1,pomme"])
    bring(["a,1,tirs;essay;zzz", "a,3,épreuves;examens", "b,5,attrapes"])
    bring(["a,1,tir,3", "b,1,tir,2", "a,1,coup,?", "pilot,1,tir,0", "a,3,test,2"], "ratings")
    entries = [
        {"id": "1", "item": "2", "words": ["coups"], "keep": ["coups"], "ms": 1500},
        {"id": "2", "item": "3", "kind": "skip"},
    ]
    saving.receive(db, ANSWERS, people.named(db, "b"), entries)
    groups.put(db, [people.named(db, "gpt")], "models")
    groups.change(db, groups.put(db, [people.named(db, "pilot")], "trial")._replace(counts=False))
    boss, first = people.invite_host(db).person, sentences.find(db, "1")
    decisions.record(db, boss, decisions.about_word("correct", "essay", [first], "target", "essai"), "a slip")
    decisions.record(db, boss, decisions.about_word("reject", "zzz", [first], "campaign"))
    decisions.exclude(db, boss, [people.named(db, "rogue")])


@pytest.fixture
def carry(tmp_path, campaign, worked, lexgold):
    """Export these tables, and import each into one other campaign, which is returned."""

    def run(kinds, form):
        other = tmp_path / "other.db"
        (tmp_path / "one.csv").write_text(
            "id,lemma,pos,sentence\n1,frappe,n,Sa [frappe] a surpris le gardien ."
        )
        lexgold("new", other, tmp_path / "one.csv")
        for kind in kinds:
            lexgold("export", kind, campaign, "-o", file := tmp_path / f"{kind}.{form}")
            lexgold("import", TRIPS[kind][0], other, file)
        return other

    return run


def test_every_exported_table_has_its_trip():
    assert {kind for kind, about in catalogue.KINDS.items() if "csv" in about.formats} == set(TRIPS)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("kind", TRIPS)
def test_an_exported_table_imports_again_to_the_same_data(tmp_path, campaign, db, carry, lexgold, kind, form):
    def rows(path, kind, *options):
        text = lexgold("export", kind, path, "--format", "csv", *options).stdout
        return [
            {column: cell for column, cell in row.items() if column not in NOT_CARRIED.get(kind, ())}
            for row in csv.DictReader(io.StringIO(text))
            if row.get("status") not in ("rejected", "excluded")
        ]

    command, needed = TRIPS[kind]
    if kind == "history":
        other = carry([*needed, kind, "decisions"], form)
        assert rows(other, "answers") == rows(campaign, "answers")
    else:
        other = carry([*needed, kind], form)
        assert rows(other, kind, *["--release", kind] * (command == "gold")) == rows(campaign, kind) != []
    if command == "answers":
        assert rows(other, "gold") == rows(campaign, "gold")
        assert lexgold("agreement", other).stdout == lexgold("agreement", campaign).stdout
    if command != "gold":
        before = revision(db)
        lexgold("import", command, campaign, tmp_path / f"{kind}.{form}")
        assert revision(db) == before


@pytest.mark.parametrize("form", FORMATS)
def test_the_work_in_a_release_gives_its_golds_again(tmp_path, campaign, carry, lexgold, form):
    lexgold("release", campaign, "v1")
    other = carry(["items"], form)
    for kind, gold in (("answers", "gold"), ("ratings", "graded")):
        lexgold("export", kind, campaign, "--release", "v1", "-o", file := tmp_path / f"{kind}.{form}")
        lexgold("import", kind, other, file)
        assert lexgold("export", gold, other).stdout == lexgold("export", gold, campaign).stdout != ""


def test_a_history_says_what_it_cannot_tell(tmp_path, campaign, worked, lexgold):
    lexgold("export", "history", campaign, "-o", file := tmp_path / "history.csv")
    lexgold("new", other := tmp_path / "other.db", tmp_path / "sentences.csv")
    said = lexgold("import", "answers", other, file).stderr
    assert "It does not mark held answers" in said
    assert "not read" not in said
    assert "gpt,1,tir,tir,group" in lexgold("export", "answers", other).stdout


def test_people_come_without_links(carry, lexgold):
    rows = csv.DictReader(io.StringIO(lexgold("export", "people", carry(["people"], "csv")).stdout))
    assert {row["state"] for row in rows} == {"no_link"}


@pytest.mark.parametrize(
    ("kind", "command"),
    [
        ("people", "answers"),
        ("people", "pool"),
        ("pool", "answers"),
        ("gold", "ratings"),
        ("decisions", "answers"),
        ("decisions", "pool"),
        ("history", "ratings"),
        ("history", "sentences"),
    ],
)
def test_the_wrong_import_names_the_right_one(tmp_path, campaign, worked, lexgold, kind, command):
    lexgold("export", kind, campaign, "-o", file := tmp_path / "out.csv")
    assert f"`lexgold import {TRIPS[kind][0]}`" in lexgold("import", command, campaign, file, ok=False).stderr


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        ("annotator,answers,ratings,pairwise\na,3,2,0.5", "there is no column “item”"),
        ("item,target,answers,pairwise\n1,frappe.n,3,0.5", "there is no column “annotator”"),
        ("item,entropy,score\n1,1.5,2", "“entropy” holds numbers"),
        ("rank,run,score\n1,bert,0.5", "there is no column “item”"),
    ],
)
def test_a_table_of_figures_is_not_called_one_of_ratings(tmp_path, campaign, lexgold, figures, cause):
    (tmp_path / "figures.csv").write_text(figures)
    assert cause in lexgold("import", "answers", campaign, tmp_path / "figures.csv", ok=False).stderr
