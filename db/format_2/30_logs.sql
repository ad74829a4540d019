-- What was typed never changes. Whether it counts may: it can be admitted, or its import undone.
DROP TRIGGER answers_no_update;
DROP TRIGGER ratings_no_update;

ALTER TABLE answers ADD COLUMN reason TEXT NOT NULL DEFAULT '';  -- why it is, or was, held
ALTER TABLE answers ADD COLUMN link TEXT NOT NULL DEFAULT '';  -- the resumed link that sent it, if any
ALTER TABLE answers ADD COLUMN import INTEGER;
ALTER TABLE answers ADD COLUMN retracted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE answers ADD COLUMN pasted INTEGER NOT NULL DEFAULT 0;
UPDATE answers SET reason = 'late', held = n NOT IN (SELECT answer FROM current_answers) WHERE held;
DROP INDEX answers_held;
CREATE INDEX answers_held ON answers (person) WHERE held;
CREATE TRIGGER answers_no_update
BEFORE UPDATE OF n, id, person, sentence, kind, typed, lemmas, flags, comment, at, ms, pasted ON answers
BEGIN SELECT RAISE(ABORT, 'answers are append-only'); END;

ALTER TABLE ratings ADD COLUMN reason TEXT NOT NULL DEFAULT '';
ALTER TABLE ratings ADD COLUMN link TEXT NOT NULL DEFAULT '';
ALTER TABLE ratings ADD COLUMN import INTEGER;
ALTER TABLE ratings ADD COLUMN retracted INTEGER NOT NULL DEFAULT 0;
UPDATE ratings SET reason = 'late', held = n NOT IN (SELECT rating FROM current_ratings) WHERE held;
DROP INDEX ratings_held;
CREATE INDEX ratings_held ON ratings (person) WHERE held;
CREATE TRIGGER ratings_no_update BEFORE UPDATE OF n, id, person, pair, rating, at, ms ON ratings
BEGIN SELECT RAISE(ABORT, 'ratings are append-only'); END;

-- A pair that leaves the pool is only marked, as a page that is offline may still send its rating.
ALTER TABLE pairs ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

-- Practice sentences and checks. Having tables of their own, they reach no gold, agreement or export.
CREATE TABLE exercises (
    n INTEGER PRIMARY KEY CHECK (n < 0),  -- so that a task's number is never also a sentence's
    kind TEXT NOT NULL CHECK (kind IN ('practice', 'attention', 'known')),
    sentence TEXT NOT NULL,  -- JSON
    accepted TEXT NOT NULL,  -- JSON
    feedback TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The answers to exercises, in the shape of `answers`.
CREATE TABLE attempts (
    n INTEGER PRIMARY KEY,
    id TEXT,
    person INTEGER NOT NULL REFERENCES people,
    sentence INTEGER NOT NULL REFERENCES exercises,
    kind TEXT NOT NULL,
    typed TEXT NOT NULL,
    lemmas TEXT NOT NULL,
    flags TEXT NOT NULL,
    comment TEXT NOT NULL,
    at INTEGER NOT NULL,
    ms INTEGER,
    held INTEGER NOT NULL,
    reason TEXT NOT NULL DEFAULT '',
    link TEXT NOT NULL DEFAULT '',
    import INTEGER,
    retracted INTEGER NOT NULL DEFAULT 0,
    pasted INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX attempts_id ON attempts (person, id);

CREATE TABLE current_attempts (
    person INTEGER NOT NULL REFERENCES people,
    sentence INTEGER NOT NULL REFERENCES exercises,
    answered INTEGER NOT NULL,
    at INTEGER NOT NULL,
    answer INTEGER NOT NULL REFERENCES attempts,
    PRIMARY KEY (person, sentence)
) STRICT, WITHOUT ROWID;

-- What browsers call each sentence and check, so that an id cannot give a check away.
CREATE TABLE aliases (task INTEGER PRIMARY KEY, alias TEXT NOT NULL UNIQUE) STRICT;
