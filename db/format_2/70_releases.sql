-- What a release froze of each person: one row, so that storing it is brief and erasure can take it out.
CREATE TABLE release_work (
    release INTEGER NOT NULL REFERENCES releases,
    person INTEGER NOT NULL REFERENCES people,
    exclusion TEXT,  -- the reason, if they were excluded; then there is no content
    content TEXT,
    PRIMARY KEY (release, person)
) STRICT;

-- What the organiser states in a release's data sheet, which can be completed after the release is made.
CREATE TABLE statements (
    release INTEGER NOT NULL REFERENCES releases,
    topic TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (release, topic)
) STRICT;
