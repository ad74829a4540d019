-- The answers and ratings that a release froze: a row a person, so that storing them is brief and
-- erasure can take them out.
CREATE TABLE release_work (
    release INTEGER NOT NULL REFERENCES releases,
    person INTEGER NOT NULL REFERENCES people,
    content TEXT NOT NULL,
    PRIMARY KEY (release, person)
) STRICT;

-- What the organiser wrote for a release's data sheet, which can be completed after the release is made.
CREATE TABLE statements (
    release INTEGER PRIMARY KEY REFERENCES releases,
    content TEXT NOT NULL
) STRICT;
