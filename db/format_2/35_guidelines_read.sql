-- Which guidelines each person last read, so that a change is shown once, on whichever device.
CREATE TABLE guidelines_read (
    person INTEGER NOT NULL REFERENCES people (n),
    round TEXT NOT NULL,
    stamp TEXT NOT NULL,
    PRIMARY KEY (person, round)
) STRICT;
