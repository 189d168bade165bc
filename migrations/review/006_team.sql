-- "own", "shared", "cleared" or "away".
ALTER TABLE edits ADD COLUMN custody TEXT NOT NULL DEFAULT 'own';
-- The colleague in whose home it was proposed, if that was not this one.
ALTER TABLE edits ADD COLUMN proposer TEXT;
-- What it is counted under: a proposal that is with a colleague does not wait for this home.
ALTER TABLE edits ADD COLUMN counted_as TEXT
    AS (iif(custody = 'away' AND state IN ('proposed', 'conflict'), 'offered', state));

DROP TRIGGER count_moved_edit;
CREATE TRIGGER count_moved_edit AFTER UPDATE OF state, custody ON edits
WHEN old.counted_as != new.counted_as BEGIN
    UPDATE edit_counts SET edits = edits - 1 WHERE state = old.counted_as;
    INSERT INTO edit_counts VALUES (new.counted_as, 1) ON CONFLICT DO UPDATE SET edits = edits + 1;
END;

DROP TRIGGER count_deleted_edit;
CREATE TRIGGER count_deleted_edit AFTER DELETE ON edits BEGIN
    UPDATE edit_counts SET edits = edits - 1 WHERE state = old.counted_as;
END;

-- It has one row while this home is in a team, and none otherwise.
CREATE TABLE membership (
    home         TEXT NOT NULL,
    -- The computer and the path at which the ledger took that ID.
    location     TEXT NOT NULL,
    person       TEXT,
    -- The last action whose events have been put into entries.
    told_action  INTEGER NOT NULL DEFAULT 0,
    -- The record that was last read, and its last entry.
    record       TEXT,
    place        INTEGER,
    stamp        INTEGER,
    -- Which release's reading of the entries the tables below hold.
    fold_version INTEGER NOT NULL DEFAULT 0,
    reached_at   TEXT,
    failure      TEXT,
    -- When this home last heard that an edit had landed in another.
    landing_at   TEXT,
    -- It grows whenever anything that is known of the team changes.
    version      INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Every entry that this home has written or received. Those with no place are its outbox.
CREATE TABLE team_entries (
    number       INTEGER PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    home         TEXT NOT NULL,
    kind         TEXT NOT NULL,
    place        INTEGER,
    -- Its order among those that the record had, and has lost.
    former_place INTEGER,
    -- Why it was skipped.
    fault        TEXT,
    body         TEXT NOT NULL
) STRICT;

CREATE INDEX unsent_entries ON team_entries (former_place, number) WHERE place IS NULL;
CREATE INDEX skipped_entries ON team_entries (place) WHERE fault IS NOT NULL;

-- Documents that wait to be sent, or were, and those that wait to be fetched for an edit.
CREATE TABLE team_uploads (
    sha256  TEXT PRIMARY KEY,
    path    TEXT NOT NULL,
    is_sent INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE team_downloads (
    edit     INTEGER NOT NULL REFERENCES edits,
    document TEXT NOT NULL,
    PRIMARY KEY (edit, document)
) STRICT, WITHOUT ROWID;

-- A colleague's publish: their home, and their own number for it.
ALTER TABLE batches ADD COLUMN source TEXT;
CREATE UNIQUE INDEX batches_by_source ON batches (source) WHERE source IS NOT NULL;

CREATE TABLE team_batch_edits (
    batch INTEGER NOT NULL REFERENCES batches,
    uid   TEXT NOT NULL,
    PRIMARY KEY (batch, uid)
) STRICT, WITHOUT ROWID;

-- The tables from here on are derived from the entries, and can be made again from them.

CREATE TABLE team_members (
    home TEXT PRIMARY KEY,
    name TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The last entry of each kind that sets something for the whole team.
CREATE TABLE team_settings (
    kind  TEXT PRIMARY KEY,
    entry TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE team_reviews (
    group_name TEXT NOT NULL,
    home       TEXT NOT NULL,
    PRIMARY KEY (group_name, home)
) STRICT, WITHOUT ROWID;

CREATE TABLE team_edits (
    uid         TEXT PRIMARY KEY,
    table_name  TEXT NOT NULL COLLATE NOCASE,
    row_name    TEXT NOT NULL,
    column_name TEXT NOT NULL COLLATE NOCASE,
    digest      TEXT NOT NULL,
    group_name  TEXT NOT NULL,
    state       TEXT NOT NULL,
    -- While it is offered, this is its sender.
    holder      TEXT NOT NULL,
    is_offered  INTEGER NOT NULL DEFAULT 0,
    -- The entry that a claim must name. An edit that has none is its home's alone.
    head        TEXT,
    -- Its latest offer, and the entry by which it may be leaving for the origin.
    offer       TEXT,
    sending     TEXT,
    -- When this home last heard of it, by its own clock.
    seen_at     TEXT NOT NULL,
    -- Whether this home's own copy of it has been brought into line.
    is_settled  INTEGER NOT NULL DEFAULT 0,
    -- These are JSON.
    decision    TEXT,
    document    TEXT,
    origin_row  TEXT NOT NULL,
    cell        TEXT NOT NULL
) STRICT;

CREATE INDEX team_edits_by_cell ON team_edits (table_name, row_name, column_name);
CREATE INDEX team_edits_by_head ON team_edits (head) WHERE head IS NOT NULL;
CREATE INDEX open_team_edits ON team_edits (table_name) WHERE state IN ('proposed', 'approved', 'conflict');
CREATE INDEX offered_team_edits ON team_edits (offer) WHERE is_offered;
CREATE INDEX unsettled_team_edits ON team_edits (uid) WHERE NOT is_settled;

-- The rejections that stand, by the edit that was rejected.
CREATE TABLE team_rejections (
    uid         TEXT PRIMARY KEY,
    table_name  TEXT NOT NULL COLLATE NOCASE,
    row_name    TEXT NOT NULL,
    column_name TEXT NOT NULL COLLATE NOCASE,
    digest      TEXT NOT NULL,
    home        TEXT NOT NULL,
    decision    TEXT NOT NULL
) STRICT;

CREATE INDEX team_rejections_by_cell ON team_rejections (table_name, row_name, column_name);

CREATE TABLE team_events (
    entry    INTEGER NOT NULL,
    uid      TEXT NOT NULL,
    -- The record's order, and after it that of the outbox.
    position INTEGER NOT NULL,
    home     TEXT NOT NULL,
    -- What a search reads, and the event as JSON.
    words    TEXT NOT NULL,
    event    TEXT NOT NULL,
    UNIQUE (entry, uid)
) STRICT;

CREATE INDEX team_events_in_order ON team_events (position);
CREATE INDEX team_events_by_edit ON team_events (uid);
