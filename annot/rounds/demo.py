"""The offline demo: 30 French sentences, with answers that a model wrote."""

from importlib import resources

from sqlite_utils import Database

from annot.campaign import settings
from annot.campaign.create import add_sentences
from annot.errors import Refusal
from annot.rounds import importing
from db import sentences
from db.connection import writing
from exports.files import File


def load_demo(db: Database) -> None:
    folder = resources.files("annot.campaign") / "demo"
    with writing(db):
        if sentences.count(db):
            raise Refusal("The campaign already has sentences.")
        add_sentences(db, File("demo", (folder / "sentences.csv").read_bytes()), "fr")
        importing.import_answers(db, File("demo", (folder / "answers.csv").read_bytes()))
        settings.change(
            db,
            title="Demo (model-labelled)",
            credit="lexgold demo. The sentences and the answers of model-1 to model-5 were written by a model.",
            licence="GPL-3.0-or-later",
        )
