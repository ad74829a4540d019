"""A campaign's settings: one row each, the defaults being those of `Settings`."""

import json
from dataclasses import asdict, dataclass

from sqlite_utils import Database


@dataclass(frozen=True)
class Settings:
    id: str = ""
    title: str = ""
    language: str = "fr"
    forms: str = "lemmas"  # Or "typed": substitutes keep their inflection.
    credit: str = ""
    licence: str = ""
    url: str = "http://127.0.0.1:8501"
    # First round. Empty guidelines stand for the built-in ones; a `per_item` of 0 means everyone.
    max_words: int = 3
    phrases: bool = True
    per_item: int = 0
    per_person: int = 0
    pass_mark: int = 0  # In percent of the practice sentences.
    completion_code: str = ""
    return_url: str = ""
    answers_guidelines_en: str = ""
    answers_guidelines_fr: str = ""
    answers_round: str = "open"
    answers_closed_at: int = 0
    # Gold.
    min_judges: int = 1
    single_words: bool = False
    # Shared task.
    max_runs: int = 5
    deadline: str = ""
    time_zone: str = "Europe/Paris"
    published: str = ""
    lemmatise_runs: bool = False
    bundled_thesaurus: bool = True
    # Second round.
    raters: int = 3
    pool_depth: int = 10
    scale: str = "0-3"
    ratings_guidelines_en: str = ""
    ratings_guidelines_fr: str = ""
    ratings_round: str = "paused"
    ratings_closed_at: int = 0

    @property
    def grades(self) -> range:
        low, high = self.scale.split("-")
        return range(int(low), int(high) + 1)


def load(db: Database) -> Settings:
    # One row rather than one a setting: every save reads these.
    (stored,) = db.execute("SELECT json_group_object(name, json(json)) FROM settings").fetchone()
    return Settings(**json.loads(stored))


def save(db: Database, settings: Settings) -> None:
    """Write every setting, so that a later change of default cannot move a stored campaign."""
    rows = [(name, json.dumps(value)) for name, value in asdict(settings).items()]
    db.conn.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)
