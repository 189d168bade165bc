-- Whether a person typed the value, and no assistant, import or document gave it.
ALTER TABLE edits ADD COLUMN by_person INTEGER NOT NULL DEFAULT 0;

UPDATE edits SET by_person = 1 WHERE id IN (
    SELECT edit FROM revisions JOIN actions ON actions.id = action
    WHERE previous_state IS NULL AND via IN ('app', 'cli') AND name IN ('propose', 'correct', 'undo')
);

-- What the script must know of the row's table, as JSON. The next sync fills it in.
ALTER TABLE origin_rows ADD COLUMN shape TEXT NOT NULL DEFAULT '{}';

-- The conflicts that `review list` has shown, which a bare ID may then settle.
CREATE TABLE listed_conflicts (
    edit     INTEGER PRIMARY KEY REFERENCES edits,
    revision INTEGER NOT NULL
) STRICT;

-- So that the history can tell when the origin lost a published value.
ALTER TABLE revisions ADD COLUMN attention TEXT;
