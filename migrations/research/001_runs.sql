-- "ADRS": Alpha Desk research.
PRAGMA application_id = 0x41445253;

-- The truth about a run. The tables from `runs` to `decisions` derive from it.
CREATE TABLE events (
    run_id     TEXT NOT NULL REFERENCES runs,
    sequence   INTEGER NOT NULL,
    id         TEXT NOT NULL,
    at         TEXT NOT NULL,
    event_type TEXT NOT NULL,
    payload    TEXT NOT NULL,
    UNIQUE (run_id, sequence)
) STRICT;

CREATE TABLE runs (
    id                  TEXT PRIMARY KEY,
    created_at          TEXT NOT NULL,
    contract            TEXT NOT NULL,
    status              TEXT NOT NULL,
    stop_reason         TEXT,
    snapshot            TEXT,
    fixture             TEXT,
    events              INTEGER NOT NULL DEFAULT 0,
    -- How many of the adapter's own proposals have been taken.
    proposals_taken     INTEGER NOT NULL DEFAULT 0,
    distinct_candidates INTEGER NOT NULL DEFAULT 0,
    simulation_attempts INTEGER NOT NULL DEFAULT 0,
    -- Time spent executing. It is measured, and so is the one column that no event gives.
    seconds_used        REAL NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE candidates (
    id           TEXT PRIMARY KEY,
    run_id       TEXT NOT NULL REFERENCES runs,
    number       INTEGER NOT NULL,
    source       TEXT NOT NULL,
    expression   TEXT NOT NULL,
    proposal     TEXT NOT NULL,
    -- The proposal's own, with the run's defaults if a person added it.
    settings     TEXT NOT NULL,
    fingerprint  TEXT NOT NULL,
    content_hash TEXT NOT NULL,
    state        TEXT NOT NULL,
    metrics      TEXT,
    UNIQUE (run_id, number)
) STRICT;

CREATE UNIQUE INDEX candidates_by_fingerprint ON candidates (run_id, fingerprint) WHERE state != 'DUPLICATE';
CREATE INDEX candidates_by_state ON candidates (run_id, state);

CREATE TABLE lineage_edges (
    id                TEXT PRIMARY KEY REFERENCES candidates,
    run_id            TEXT NOT NULL REFERENCES runs,
    parent_id         TEXT NOT NULL REFERENCES candidates,
    generation        INTEGER NOT NULL,
    changed_dimension TEXT NOT NULL
) STRICT;

CREATE INDEX lineage_by_parent ON lineage_edges (parent_id);

CREATE TABLE simulation_attempts (
    id              TEXT PRIMARY KEY,
    run_id          TEXT NOT NULL REFERENCES runs,
    candidate_id    TEXT NOT NULL REFERENCES candidates,
    number          INTEGER NOT NULL,
    idempotency_key TEXT NOT NULL,
    state           TEXT NOT NULL,
    -- Whether a request may have started a simulation whose ID was never learnt.
    in_doubt        INTEGER NOT NULL,
    external_id     TEXT,
    result          TEXT,
    UNIQUE (candidate_id, number)
) STRICT;

CREATE INDEX attempts_by_run ON simulation_attempts (run_id);

CREATE TABLE decisions (
    id           TEXT NOT NULL,
    run_id       TEXT NOT NULL REFERENCES runs,
    candidate_id TEXT NOT NULL REFERENCES candidates,
    at           TEXT NOT NULL,
    -- The state that it led to; none for a duplicate.
    state        TEXT,
    gate         TEXT NOT NULL,
    outcome      TEXT NOT NULL,
    decision     TEXT NOT NULL
) STRICT;

CREATE INDEX decisions_by_candidate ON decisions (run_id, candidate_id);

-- Snapshots and fixtures, under the hash of their content.
CREATE TABLE metadata_snapshots (
    id        TEXT PRIMARY KEY,
    -- What a list of runs needs to know of a fixture, without reading it.
    synthetic INTEGER NOT NULL,
    proposals INTEGER NOT NULL,
    payload   TEXT NOT NULL
) STRICT;

CREATE TABLE platform_checks (
    id           TEXT PRIMARY KEY,
    run_id       TEXT NOT NULL REFERENCES runs,
    candidate_id TEXT NOT NULL REFERENCES candidates,
    name         TEXT NOT NULL,
    status       TEXT NOT NULL,
    message      TEXT
) STRICT;

CREATE TABLE llm_requests (
    id           TEXT PRIMARY KEY,
    run_id       TEXT NOT NULL REFERENCES runs,
    status       TEXT NOT NULL,
    total_tokens INTEGER
) STRICT;
