-- The server changes it whenever it writes to the file, and so can tell that file from a copy put in its place.
CREATE TABLE stamp (n INTEGER NOT NULL) STRICT;
INSERT INTO stamp VALUES (0);
