import pytest

from annot.campaign import people, settings
from annot.gold import releases
from annot.reports import licences, statements
from db import enrolments
from db.connection import writing


@pytest.mark.parametrize(
    ("sentences", "annotations", "said"),
    [
        ("CC BY-NC-SA 3.0", "CC BY 4.0", "demands: no commercial use, sharing under the same terms."),
        ("CC BY-NC-SA 3.0", "CC BY-NC-SA 4.0", None),
        ("CC BY 3.0 US", "CC0", "demands: attribution."),
        ("Creative Commons Attribution-ShareAlike 4.0", "MIT", "demands: sharing under the same terms."),
        ("LGPL-LR", "Apache 2.0", "demands: sharing under the same terms."),
        ("GPLv3", "cc-by-sa-4.0", None),
        ("CC BY-ND 4.0", "CC BY-SA 4.0", "demands: no derived works."),
        ("public domain", "whatever we like", None),
        ("research use only", "CC BY 4.0", "cannot compare"),
        ("Distributed by ELRA, research only", "CC BY 4.0", "cannot compare"),
        ("CC BY-SA 4.0", "ask us", "cannot compare"),
        ("research use only", "Research use only", None),
        ("", "CC0", None),
    ],
)
def test_a_looser_licence_is_pointed_out(sentences, annotations, said):
    found = licences.conflict(sentences, annotations)
    assert found is None if said is None else said in found.text()


def test_the_sheet_gives_consent_and_make_up_in_totals(db, bring, campaign, lexgold):
    bring(["a,1,tir", "b,1,tir", "c,1,coup"])
    questions = (enrolments.Question("First language", ("French", "Other")), enrolments.Question("Your town"))
    with writing(db):
        enrolments.save_study(db, enrolments.StudyLink(questions=questions))
        enrolments.add_consent(db, "Your answers will be published.")
        for name, language in (("a", "French"), ("b", "French"), ("c", "Other")):
            person = people.named(db, name).n
            enrolments.save(db, enrolments.Enrolment(person, f"PID-{name}", 1, 1, 1, "completed", 2))
            enrolments.add_replies(db, person, zip(questions, (language, "Trifouillis"), strict=True))
    lexgold("release", campaign, "v1")
    sheet = lexgold("export", "sheet", campaign, "--release", "v1").stdout
    assert "| French | 2 |\n| Other | 1 |" in sheet
    assert "3 people accepted this consent text:\n\n> Your answers will be published." in sheet
    assert "Trifouillis" not in sheet
    assert "PID" not in sheet
    assert "\nPID-a,completed,,1,0," in lexgold("export", "people", campaign).stdout


@pytest.mark.parametrize(
    ("language", "forms", "said"),
    [
        ("fr", "lemmas", "with: Lexique 3.83, Dicollecte."),
        ("es", "lemmas", "with: simplemma"),
        ("fr", "typed", "were not lemmatised"),
        ("nl", "lemmas", "were not lemmatised"),
    ],
)
def test_the_sheet_says_how_words_were_lemmatised(db, bring, campaign, lexgold, language, forms, said):
    settings.change(db, language=language, forms=forms)
    bring(["a,1,tirs"])
    lexgold("release", campaign, "v1")
    assert said in lexgold("export", "sheet", campaign, "--release", "v1").stdout


def test_two_organisers_fill_one_form_without_losing_a_text(released, db):
    release = releases.find(db, "v1")
    first, second = statements.of(db, release), statements.of(db, release)
    statements.change(release, db, first, pay="12 €", ethics="Approved")
    with pytest.raises(settings.Overtaken, match="Pay: “12 €”") as conflict:
        statements.change(release, db, second, pay="15 €")
    statements.change(release, db, second | conflict.value.stored, pay="15 €")
    assert {topic: text for topic, text in statements.of(db, release).items() if text} == {
        "pay": "15 €",
        "ethics": "Approved",
    }


def test_an_unknown_topic_is_refused_with_the_list(released, campaign, lexgold):
    assert "recruitment" in lexgold("release", campaign, "v1", "--state", "salary", "0", ok=False).stderr
