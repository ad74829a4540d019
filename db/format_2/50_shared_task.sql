-- NULL for a system's run. For a baseline, a fingerprint of what it was made from.
ALTER TABLE runs ADD COLUMN inputs TEXT;
ALTER TABLE runs ADD COLUMN warnings TEXT NOT NULL DEFAULT '[]';  -- each a text by language
ALTER TABLE runs ADD COLUMN reason TEXT NOT NULL DEFAULT '';  -- why it was withdrawn

-- Each time that results were shown to the teams. The setting `published` says whether the last still is.
CREATE TABLE publications (
    n INTEGER PRIMARY KEY,
    release TEXT NOT NULL,
    graded INTEGER,  -- graded, rules, measure and signature are NULL where format 1 kept no ranking
    rules TEXT,
    measure TEXT,
    signature TEXT,
    at INTEGER NOT NULL,
    reopened INTEGER NOT NULL DEFAULT 0  -- teams may submit again
) STRICT;

INSERT INTO publications (release, at)
SELECT json_extract(json, '$'), CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)
FROM settings WHERE name = 'published' AND json != '""';

CREATE TABLE published_rows (
    n INTEGER PRIMARY KEY,
    publication INTEGER NOT NULL REFERENCES publications,
    run INTEGER REFERENCES runs,  -- a team's name is kept with its run alone
    cells TEXT NOT NULL  -- JSON: the row of the ranking
) STRICT;

-- The scores of runs against the latest release, sentence by sentence. They can always be worked out again.
CREATE TABLE tallies (
    signature TEXT NOT NULL,
    run TEXT NOT NULL,  -- a digest of its content, or the name of a ceiling
    packed BLOB NOT NULL,
    PRIMARY KEY (signature, run)
) STRICT;
