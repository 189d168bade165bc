-- "ADRV": Alpha Desk review.
PRAGMA application_id = 0x41445256;

-- A row of the origin that has edits. IDs get reused there, so one key can appear twice here.
CREATE TABLE origin_rows (
    id            INTEGER PRIMARY KEY,
    table_name    TEXT NOT NULL,
    key           INTEGER NOT NULL,
    unique_ticker ANY,
    ticker        ANY,
    provider      ANY,
    name          ANY,
    -- Whether the last sync still showed this row under that key, and which origin it read.
    present       INTEGER NOT NULL,
    origin        TEXT
) STRICT;

CREATE INDEX origin_rows_by_key ON origin_rows (table_name, key);

CREATE TABLE edits (
    id            INTEGER PRIMARY KEY,
    revision      INTEGER NOT NULL,
    origin_row    INTEGER NOT NULL REFERENCES origin_rows,
    origin        TEXT,
    column_name   TEXT NOT NULL,
    kind          TEXT NOT NULL,
    before        ANY,
    -- For an append, only the added lines.
    after         ANY,
    at_origin     ANY,
    state         TEXT NOT NULL,
    attention     TEXT,
    once_approved INTEGER NOT NULL,
    sent          INTEGER NOT NULL,
    partner       INTEGER REFERENCES edits DEFERRABLE INITIALLY DEFERRED,
    client        TEXT NOT NULL,
    proposed_at   TEXT NOT NULL,
    sources       TEXT NOT NULL,
    findings      TEXT NOT NULL
) STRICT;

CREATE INDEX edits_by_row ON edits (origin_row);
CREATE INDEX edits_by_state ON edits (state, column_name);
CREATE INDEX edits_by_partner ON edits (partner) WHERE partner IS NOT NULL;

-- One request that changed edits: a proposal, a decision, a sending or a sync.
CREATE TABLE actions (
    id     INTEGER PRIMARY KEY,
    at     TEXT NOT NULL,
    name   TEXT NOT NULL,
    actor  TEXT NOT NULL,
    via    TEXT NOT NULL,
    reason TEXT
) STRICT;

-- Every revision of every edit, and the action that caused it.
CREATE TABLE revisions (
    edit           INTEGER NOT NULL REFERENCES edits,
    revision       INTEGER NOT NULL,
    action         INTEGER NOT NULL REFERENCES actions,
    previous_state TEXT,
    state          TEXT NOT NULL,
    before         ANY,
    PRIMARY KEY (edit, revision)
) STRICT, WITHOUT ROWID;

-- Lines that are committed here and not yet known to be in the audit log.
CREATE TABLE audit_outbox (
    id   INTEGER PRIMARY KEY,
    line TEXT NOT NULL
) STRICT;

-- Work that a crash can interrupt, for the next process to finish. It has one row.
CREATE TABLE upkeep (
    unreconciled INTEGER NOT NULL,
    files_stale  INTEGER NOT NULL,
    -- The audit log's length before the lines of the outbox.
    audit_bytes  INTEGER NOT NULL
) STRICT;

INSERT INTO upkeep VALUES (0, 0, 0);
