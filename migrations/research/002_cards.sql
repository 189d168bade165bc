-- The corpus: hashes and locators, and never the text.
CREATE TABLE source_documents (
    id            TEXT PRIMARY KEY,
    root          TEXT NOT NULL,
    relative_path TEXT NOT NULL,
    title         TEXT NOT NULL,
    source_type   TEXT NOT NULL,
    sha256        TEXT NOT NULL,
    exclusions    TEXT NOT NULL
) STRICT;

CREATE TABLE source_sections (
    id        TEXT PRIMARY KEY,
    source_id TEXT NOT NULL REFERENCES source_documents ON DELETE CASCADE,
    heading   TEXT NOT NULL,
    locator   TEXT NOT NULL,
    sha256    TEXT NOT NULL
) STRICT;

CREATE INDEX sections_by_source ON source_sections (source_id);

CREATE TABLE method_cards (
    card_id            TEXT NOT NULL,
    version            TEXT NOT NULL,
    status             TEXT NOT NULL,
    content            TEXT NOT NULL,
    source_references  TEXT NOT NULL,
    reviewer           TEXT,
    approval_timestamp TEXT,
    retired_by         TEXT,
    retired_at         TEXT,
    PRIMARY KEY (card_id, version)
) STRICT;
