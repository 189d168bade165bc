-- Edits that were proposed or published together, so that they can be reverted together.
CREATE TABLE batches (
    id    INTEGER PRIMARY KEY,
    -- "proposed" or "published".
    kind  TEXT NOT NULL,
    title TEXT NOT NULL,
    actor TEXT NOT NULL,
    at    TEXT NOT NULL
) STRICT;

CREATE TABLE batch_edits (
    batch INTEGER NOT NULL REFERENCES batches,
    edit  INTEGER NOT NULL REFERENCES edits,
    PRIMARY KEY (batch, edit)
) STRICT, WITHOUT ROWID;

CREATE INDEX batch_edits_by_edit ON batch_edits (edit);

INSERT INTO batches SELECT id, 'published', 'Published', actor, at FROM actions WHERE name = 'send';

INSERT INTO batch_edits
SELECT max(action), edit FROM revisions JOIN batches ON batches.id = action JOIN edits ON edits.id = edit
WHERE edits.sent GROUP BY edit;

-- A finding about a stored value that a person has set aside. It counts while the cell holds `value`.
CREATE TABLE dismissals (
    table_name   TEXT NOT NULL COLLATE NOCASE,
    key_spelling TEXT NOT NULL,
    column_name  TEXT NOT NULL COLLATE NOCASE,
    code         TEXT NOT NULL,
    value        ANY,
    action       INTEGER NOT NULL REFERENCES actions,
    PRIMARY KEY (table_name, key_spelling, column_name, code)
) STRICT, WITHOUT ROWID;

-- Each set of columns that a table has been exported with, as a JSON array.
CREATE TABLE export_layouts (
    id         INTEGER PRIMARY KEY,
    table_name TEXT NOT NULL COLLATE NOCASE,
    columns    TEXT NOT NULL,
    UNIQUE (table_name, columns)
) STRICT;

-- Each state in which a row has been exported, with eight bytes of hash for each of its cells.
CREATE TABLE exported_rows (
    layout       INTEGER NOT NULL REFERENCES export_layouts,
    key_spelling TEXT NOT NULL,
    hashes       BLOB NOT NULL,
    PRIMARY KEY (layout, key_spelling, hashes)
) STRICT, WITHOUT ROWID;
