CREATE TABLE groups (
    n INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    counts INTEGER NOT NULL,  -- in the gold
    models INTEGER NOT NULL  -- its members are programs, not people
) STRICT;

-- A group that has rows here works on these sentences alone.
CREATE TABLE group_sentences (
    group_n INTEGER NOT NULL REFERENCES groups,
    sentence INTEGER NOT NULL REFERENCES sentences,
    PRIMARY KEY (group_n, sentence)
) STRICT, WITHOUT ROWID;

ALTER TABLE people ADD COLUMN group_n INTEGER REFERENCES groups;

-- Those whose answers and ratings count in the gold.
CREATE VIEW counted_people AS
    SELECT people.n FROM people LEFT JOIN groups ON groups.n = group_n
    WHERE NOT excluded AND coalesce(groups.counts, 1);

-- A browser files unsent answers under a person's number, which must therefore never pass to someone else.
CREATE TABLE last_person (n INTEGER NOT NULL) STRICT;
INSERT INTO last_person SELECT coalesce(max(n), 0) FROM people;
CREATE TRIGGER people_added AFTER INSERT ON people BEGIN
    UPDATE last_person SET n = max(n, new.n);
    UPDATE revision SET n = n + 1;
END;

ALTER TABLE links ADD COLUMN at_start INTEGER NOT NULL DEFAULT 0;  -- printed when the server started
ALTER TABLE links ADD COLUMN resumed TEXT NOT NULL DEFAULT '';  -- a key, if given for a platform's id alone
CREATE INDEX links_person ON links (person);
