-- A task is the number of a sentence, or of a pair.
DROP TABLE leases;
CREATE TABLE leases (
    person INTEGER NOT NULL REFERENCES people,
    round TEXT NOT NULL CHECK (round IN ('answers', 'ratings')),
    task INTEGER NOT NULL,
    PRIMARY KEY (person, round, task)
) STRICT, WITHOUT ROWID;
CREATE INDEX leases_task ON leases (round, task);

CREATE TABLE workers (
    person INTEGER PRIMARY KEY REFERENCES people,
    active INTEGER NOT NULL DEFAULT 0,  -- when they last saved, or were handed tasks
    version INTEGER NOT NULL DEFAULT 0,  -- moves when their entries or leases change
    rules TEXT NOT NULL DEFAULT ''  -- the rules that their pages were given, the latest last
) STRICT;
CREATE INDEX workers_active ON workers (active);

-- Moves whenever every open page must ask for its work again.
CREATE TABLE work_stamp (n INTEGER NOT NULL) STRICT;
INSERT INTO work_stamp VALUES (0);
CREATE TRIGGER setting_added AFTER INSERT ON settings BEGIN UPDATE work_stamp SET n = n + 1; END;
CREATE TRIGGER setting_changed AFTER UPDATE ON settings BEGIN UPDATE work_stamp SET n = n + 1; END;
CREATE TRIGGER exercise_added AFTER INSERT ON exercises BEGIN UPDATE work_stamp SET n = n + 1; END;
CREATE TRIGGER exercise_changed AFTER UPDATE ON exercises BEGIN UPDATE work_stamp SET n = n + 1; END;
CREATE TRIGGER pilot_widened AFTER INSERT ON group_sentences BEGIN UPDATE work_stamp SET n = n + 1; END;
CREATE TRIGGER pilot_narrowed AFTER DELETE ON group_sentences BEGIN UPDATE work_stamp SET n = n + 1; END;

-- How well each task is covered, so that finding work reads only the tasks that it hands out.
-- The triggers below merely set `taken` to -1. The next request for work counts those tasks again.
CREATE TABLE cover (
    round TEXT NOT NULL,
    task INTEGER NOT NULL,
    sentence INTEGER NOT NULL,
    given INTEGER NOT NULL DEFAULT 0,  -- entries that count
    taken INTEGER NOT NULL DEFAULT -1,  -- those, and the leases of people who count
    luck INTEGER NOT NULL DEFAULT 0,  -- the order among equals
    PRIMARY KEY (round, task)
) STRICT, WITHOUT ROWID;
CREATE INDEX cover_order ON cover (round, taken, luck);
CREATE INDEX cover_sentence ON cover (sentence, round);

-- How many tasks have each cover.
CREATE TABLE cover_totals (
    round TEXT NOT NULL,
    given INTEGER NOT NULL,
    taken INTEGER NOT NULL,
    tasks INTEGER NOT NULL,
    PRIMARY KEY (round, given, taken)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER cover_changed AFTER UPDATE ON cover BEGIN
    UPDATE cover_totals SET tasks = tasks - 1 WHERE (round, given, taken) = (old.round, old.given, old.taken);
    INSERT INTO cover_totals SELECT new.round, new.given, new.taken, 1 WHERE new.taken >= 0
    ON CONFLICT DO UPDATE SET tasks = tasks + 1;
END;

INSERT INTO cover (round, task, sentence) SELECT 'answers', n, n FROM sentences;
INSERT INTO cover (round, task, sentence) SELECT 'ratings', n, sentence FROM pairs;

CREATE TRIGGER sentence_added AFTER INSERT ON sentences BEGIN
    INSERT INTO cover (round, task, sentence) VALUES ('answers', new.n, new.n);
    UPDATE work_stamp SET n = n + 1;
END;
CREATE TRIGGER sentence_changed AFTER UPDATE ON sentences BEGIN
    UPDATE cover SET taken = -1 WHERE sentence = new.n;
    UPDATE work_stamp SET n = n + 1;
END;
CREATE TRIGGER pair_added AFTER INSERT ON pairs BEGIN
    INSERT INTO cover (round, task, sentence) VALUES ('ratings', new.n, new.sentence);
    UPDATE work_stamp SET n = n + 1;
END;
CREATE TRIGGER pair_changed AFTER UPDATE ON pairs BEGIN
    UPDATE cover SET taken = -1 WHERE round = 'ratings' AND task = new.n;
    UPDATE work_stamp SET n = n + 1;
END;

CREATE TRIGGER lease_added AFTER INSERT ON leases BEGIN
    UPDATE cover SET taken = -1 WHERE round = new.round AND task = new.task AND taken >= 0;
END;
CREATE TRIGGER lease_ended AFTER DELETE ON leases BEGIN
    UPDATE cover SET taken = -1 WHERE round = old.round AND task = old.task AND taken >= 0;
END;

-- A lease ends when its holder answers. A skipped sentence is still theirs.
CREATE TRIGGER answer_stands AFTER INSERT ON current_answers BEGIN
    UPDATE cover SET taken = -1 WHERE round = 'answers' AND task = new.sentence AND taken >= 0;
    DELETE FROM leases WHERE person = new.person AND round = 'answers' AND task = new.sentence
        AND (SELECT kind FROM answers WHERE n = new.answer) != 'skip';
END;
CREATE TRIGGER answer_replaced AFTER UPDATE ON current_answers BEGIN
    UPDATE cover SET taken = -1 WHERE round = 'answers' AND task = new.sentence AND taken >= 0;
    DELETE FROM leases WHERE person = new.person AND round = 'answers' AND task = new.sentence
        AND (SELECT kind FROM answers WHERE n = new.answer) != 'skip';
END;
CREATE TRIGGER answer_falls AFTER DELETE ON current_answers BEGIN
    UPDATE cover SET taken = -1 WHERE round = 'answers' AND task = old.sentence AND taken >= 0;
END;
CREATE TRIGGER rating_stands AFTER INSERT ON current_ratings BEGIN
    UPDATE cover SET taken = -1 WHERE round = 'ratings' AND task = new.pair AND taken >= 0;
    DELETE FROM leases WHERE person = new.person AND round = 'ratings' AND task = new.pair;
    UPDATE pairs SET removed = 0 WHERE n = new.pair AND removed;
END;
CREATE TRIGGER rating_replaced AFTER UPDATE ON current_ratings BEGIN
    UPDATE cover SET taken = -1 WHERE round = 'ratings' AND task = new.pair AND taken >= 0;
END;
CREATE TRIGGER rating_falls AFTER DELETE ON current_ratings BEGIN
    UPDATE cover SET taken = -1 WHERE round = 'ratings' AND task = old.pair AND taken >= 0;
END;

CREATE TRIGGER person_recounted AFTER UPDATE OF excluded, group_n ON people BEGIN
    UPDATE cover SET taken = -1 WHERE round = 'answers'
        AND task IN (SELECT sentence FROM current_answers WHERE person = new.n);
    UPDATE cover SET taken = -1 WHERE round = 'ratings'
        AND task IN (SELECT pair FROM current_ratings WHERE person = new.n);
    DELETE FROM leases WHERE person = new.n;
    UPDATE workers SET version = version + 1 WHERE person = new.n;
    UPDATE work_stamp SET n = n + 1 WHERE old.excluded != new.excluded;
END;
CREATE TRIGGER group_recounted AFTER UPDATE OF counts ON groups WHEN old.counts != new.counts BEGIN
    UPDATE cover SET taken = -1;
    UPDATE work_stamp SET n = n + 1;
END;
