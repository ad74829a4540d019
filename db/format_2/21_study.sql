CREATE TABLE study (
    n INTEGER PRIMARY KEY CHECK (n = 1),
    json TEXT NOT NULL
) STRICT;

-- Each wording of the consent text is a version.
CREATE TABLE consents (n INTEGER PRIMARY KEY, text TEXT NOT NULL, at INTEGER NOT NULL) STRICT;

-- Those who came in by the study link.
CREATE TABLE enrolments (
    person INTEGER PRIMARY KEY REFERENCES people,
    platform_id TEXT COLLATE NOCASE UNIQUE,
    entered_at INTEGER NOT NULL,  -- also when they accepted the consent text
    consent INTEGER REFERENCES consents,
    seen_at INTEGER NOT NULL,  -- their last visit to the study link
    outcome TEXT CHECK (outcome IN ('completed', 'no_work', 'screened_out', 'failed_practice', 'abandoned')),
    ended_at INTEGER
) STRICT;

-- What they replied to the organiser's questions.
CREATE TABLE replies (
    person INTEGER NOT NULL REFERENCES people,
    question TEXT NOT NULL,
    reply TEXT NOT NULL,
    chosen INTEGER NOT NULL DEFAULT 0,  -- from a list, rather than typed
    PRIMARY KEY (person, question)
) STRICT;

-- Those from whom work can still come.
CREATE VIEW awaited_people AS
    SELECT n FROM people
    WHERE role = 'annotator' AND NOT excluded
        AND EXISTS (SELECT 1 FROM links WHERE person = people.n AND revoked IS NULL)
        AND NOT EXISTS (SELECT 1 FROM enrolments WHERE person = people.n AND outcome IS NOT NULL);
