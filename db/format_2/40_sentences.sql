-- A sentence may have no part of speech. SQLite cannot alter a CHECK, but drops it with its column.
ALTER TABLE sentences RENAME COLUMN pos TO former_pos;
ALTER TABLE sentences ADD COLUMN pos TEXT NOT NULL DEFAULT '' CHECK (pos IN ('n', 'v', 'a', 'r', ''));
UPDATE sentences SET pos = former_pos;
ALTER TABLE sentences DROP COLUMN former_pos;

-- The second piece of a target such as "fangen … an", and where it starts in `after`.
ALTER TABLE sentences ADD COLUMN second TEXT NOT NULL DEFAULT '';
ALTER TABLE sentences ADD COLUMN second_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sentences ADD COLUMN source TEXT NOT NULL DEFAULT '';
ALTER TABLE sentences ADD COLUMN previous TEXT NOT NULL DEFAULT '';
ALTER TABLE sentences ADD COLUMN next TEXT NOT NULL DEFAULT '';
-- The organiser's own columns, as a JSON object.
ALTER TABLE sentences ADD COLUMN extra TEXT NOT NULL DEFAULT '{}';

-- The text that each correction replaced.
CREATE TABLE corrections (
    n INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences,
    before TEXT NOT NULL,
    form TEXT NOT NULL,
    after TEXT NOT NULL,
    second TEXT NOT NULL,
    second_at INTEGER NOT NULL,
    author INTEGER NOT NULL REFERENCES people,
    at INTEGER NOT NULL
) STRICT;
