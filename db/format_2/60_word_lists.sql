-- Lists of spellings join the others. A number is never given twice, so it can stand for a list's content.
ALTER TABLE word_lists RENAME TO word_lists_1;
CREATE TABLE word_lists (
    n INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('synonyms', 'frequencies', 'spelling')),
    name TEXT NOT NULL,
    data BLOB NOT NULL
) STRICT;
INSERT INTO word_lists SELECT n, kind, name, data FROM word_lists_1;
DROP TABLE word_lists_1;
