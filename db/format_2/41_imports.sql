-- The entries of an import carry its number, in the logs of answers and of ratings.
CREATE TABLE imports (
    n INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('answers', 'ratings', 'pool', 'sentences')),
    file TEXT NOT NULL,
    at INTEGER NOT NULL,
    new INTEGER NOT NULL,
    superseding INTEGER NOT NULL,
    added TEXT NOT NULL,  -- JSON: the numbers of the sentences, or of the pairs, that it added
    moved TEXT NOT NULL,  -- JSON: the number of each person whose group it changed, and that of their former group
    undone_at INTEGER
) STRICT;

-- Undoing an import can delete sentences that nothing refers to yet.
CREATE TRIGGER sentence_deleted AFTER DELETE ON sentences BEGIN
    DELETE FROM leases WHERE round = 'answers' AND task = old.n;
    DELETE FROM aliases WHERE task = old.n;
    UPDATE cover SET taken = -1 WHERE sentence = old.n;
    DELETE FROM cover WHERE sentence = old.n;
    UPDATE work_stamp SET n = n + 1;
END;
