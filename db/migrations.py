"""The campaign format. A released migration is never edited: a change is a new one."""

from pathlib import Path

from sqlite_utils import Database, Migrations

APPLICATION_ID = int.from_bytes(b"lxgd")
FORMAT_VERSION = 2

migrations = Migrations("lexgold")

# Times are milliseconds since 1970, UTC. `n` is always a row's number; `id` is a name given from outside.
_FORMAT_1 = """
CREATE TABLE revision (n INTEGER NOT NULL) STRICT;
INSERT INTO revision VALUES (0);

CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;

CREATE TABLE people (
    n INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL CHECK (role IN ('annotator', 'organiser', 'participant')),
    pseudonym TEXT NOT NULL UNIQUE,
    language TEXT,
    excluded INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE links (
    hash TEXT PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people,
    created INTEGER NOT NULL,
    revoked INTEGER
) STRICT;

CREATE TABLE sentences (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    target TEXT NOT NULL,
    lemma TEXT NOT NULL,
    pos TEXT NOT NULL CHECK (pos IN ('n', 'v', 'a', 'r')),
    before TEXT NOT NULL,
    form TEXT NOT NULL,
    after TEXT NOT NULL,
    own TEXT NOT NULL,  -- the lemma, spelt as a substitute would be
    withdrawn INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE answers (
    n INTEGER PRIMARY KEY,
    id TEXT,  -- chosen by the browser; NULL for an import
    person INTEGER NOT NULL REFERENCES people,
    sentence INTEGER NOT NULL REFERENCES sentences,
    kind TEXT NOT NULL CHECK (kind IN ('words', 'none', 'skip', 'report')),
    typed TEXT NOT NULL,  -- typed, lemmas and flags are parallel lists, separated by ';'
    lemmas TEXT NOT NULL,
    flags TEXT NOT NULL,
    comment TEXT NOT NULL,
    at INTEGER NOT NULL,
    ms INTEGER,
    held INTEGER NOT NULL  -- typed after the round closed
) STRICT;
CREATE UNIQUE INDEX answers_id ON answers (person, id) WHERE id IS NOT NULL;
CREATE INDEX answers_held ON answers (n) WHERE held;
CREATE INDEX answers_reports ON answers (n) WHERE kind = 'report';

CREATE TABLE current_answers (
    person INTEGER NOT NULL REFERENCES people,
    sentence INTEGER NOT NULL REFERENCES sentences,
    answered INTEGER NOT NULL,  -- 0 for a skip or a report
    at INTEGER NOT NULL,
    answer INTEGER NOT NULL REFERENCES answers,
    PRIMARY KEY (person, sentence)
) STRICT, WITHOUT ROWID;
CREATE INDEX current_answers_sentence ON current_answers (sentence, answered);

CREATE TABLE leases (
    round TEXT NOT NULL CHECK (round IN ('answers', 'ratings')),
    person INTEGER NOT NULL REFERENCES people,
    task INTEGER NOT NULL,  -- the number of a sentence, or of a pair
    until INTEGER NOT NULL,
    PRIMARY KEY (round, person, task)
) STRICT, WITHOUT ROWID;

CREATE TABLE decisions (
    n INTEGER PRIMARY KEY,
    batch INTEGER NOT NULL,  -- decisions taken in one step
    action TEXT NOT NULL
        CHECK (action IN ('accept', 'correct', 'merge', 'reject', 'keep', 'withdraw', 'exclude')),
    word TEXT,
    typed TEXT,
    replacement TEXT,
    sentence INTEGER REFERENCES sentences,
    target TEXT,
    annotator INTEGER REFERENCES people,
    report INTEGER REFERENCES answers,  -- keeping a sentence settles its reports up to this one
    author INTEGER NOT NULL REFERENCES people,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;

CREATE TABLE undoings (
    decision INTEGER PRIMARY KEY REFERENCES decisions,
    author INTEGER NOT NULL REFERENCES people,
    at INTEGER NOT NULL
) STRICT;

CREATE TABLE releases (n INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, at INTEGER NOT NULL) STRICT;

CREATE TABLE release_files (
    release INTEGER NOT NULL REFERENCES releases,
    part TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (release, part)
) STRICT;

CREATE TABLE runs (
    n INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    participant INTEGER REFERENCES people,  -- NULL when an organiser added it
    resources TEXT NOT NULL,
    at INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    upload INTEGER NOT NULL REFERENCES uploads,
    content TEXT NOT NULL
) STRICT;

CREATE TABLE uploads (n INTEGER PRIMARY KEY, name TEXT NOT NULL, data BLOB NOT NULL) STRICT;

CREATE TABLE word_lists (
    n INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('synonyms', 'frequencies')),
    name TEXT NOT NULL,
    data BLOB NOT NULL
) STRICT;

CREATE TABLE pairs (
    n INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences,
    substitute TEXT NOT NULL,
    UNIQUE (sentence, substitute)
) STRICT;

CREATE TABLE ratings (
    n INTEGER PRIMARY KEY,
    id TEXT,
    person INTEGER NOT NULL REFERENCES people,
    pair INTEGER NOT NULL REFERENCES pairs,
    rating INTEGER,  -- NULL: the rater does not know the word
    at INTEGER NOT NULL,
    ms INTEGER,
    held INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX ratings_id ON ratings (person, id) WHERE id IS NOT NULL;
CREATE INDEX ratings_held ON ratings (n) WHERE held;

CREATE TABLE current_ratings (
    person INTEGER NOT NULL REFERENCES people,
    pair INTEGER NOT NULL REFERENCES pairs,
    answered INTEGER NOT NULL,  -- 0 when the rater does not know the word
    at INTEGER NOT NULL,
    rating INTEGER NOT NULL REFERENCES ratings,
    PRIMARY KEY (person, pair)
) STRICT, WITHOUT ROWID;
CREATE INDEX current_ratings_pair ON current_ratings (pair, answered);
"""


def _append_only(db: Database, *tables: str) -> None:
    for table in tables:
        for verb in ("UPDATE", "DELETE"):
            db.execute(
                f"CREATE TRIGGER {table}_no_{verb.lower()} BEFORE {verb} ON {table} "
                f"BEGIN SELECT RAISE(ABORT, '{table} are append-only'); END"
            )


@migrations()
def format_1(db: Database) -> None:
    db.executescript(_FORMAT_1)
    _append_only(db, "answers", "ratings", "decisions", "undoings", "releases", "release_files", "uploads")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


@migrations()
def format_2(db: Database) -> None:
    for script in sorted(Path(__file__).with_name("format_2").glob("*.sql")):
        db.executescript(script.read_text(encoding="utf-8"))
    db.execute("PRAGMA user_version = 2")
