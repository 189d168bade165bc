-- "ADRS": Alpha Desk research.
PRAGMA application_id = 0x41445253;

-- The truth about a run. The tables from `runs` to `llm_requests` derive from it.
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
    -- When its request last set out.
    sent_at         TEXT NOT NULL,
    external_id     TEXT,
    result          TEXT,
    UNIQUE (candidate_id, number)
) STRICT;

CREATE INDEX attempts_by_run ON simulation_attempts (run_id);
CREATE INDEX attempts_in_doubt ON simulation_attempts (run_id) WHERE in_doubt;

CREATE TABLE decisions (
    id           TEXT NOT NULL,
    run_id       TEXT NOT NULL REFERENCES runs,
    candidate_id TEXT NOT NULL REFERENCES candidates,
    at           TEXT NOT NULL,
    -- The state that it led to; none for a decision that moved nothing.
    state        TEXT,
    gate         TEXT NOT NULL,
    outcome      TEXT NOT NULL,
    decision     TEXT NOT NULL
) STRICT;

CREATE INDEX decisions_by_candidate ON decisions (run_id, candidate_id);
CREATE INDEX notes_by_run ON decisions (run_id, gate, candidate_id) WHERE state IS NULL;

-- One row for each time that the platform was asked.
CREATE TABLE platform_checks (
    id           TEXT PRIMARY KEY,
    run_id       TEXT NOT NULL REFERENCES runs,
    candidate_id TEXT NOT NULL REFERENCES candidates,
    at           TEXT NOT NULL,
    checks       TEXT NOT NULL
) STRICT;

CREATE INDEX checks_by_candidate ON platform_checks (run_id, candidate_id);

CREATE VIEW check_results AS
SELECT run_id, one.value ->> 'status' AS status FROM platform_checks, json_each(checks) AS one;

-- Hashes, manifests and usage, and never the text.
CREATE TABLE llm_requests (
    id                TEXT PRIMARY KEY,
    run_id            TEXT NOT NULL REFERENCES runs,
    candidate_id      TEXT REFERENCES candidates,
    role              TEXT NOT NULL,
    prompt_version    TEXT NOT NULL,
    model             TEXT NOT NULL,
    temperature       REAL NOT NULL,
    input_hash        TEXT NOT NULL,
    manifest          TEXT NOT NULL,
    status            TEXT NOT NULL,
    output_hash       TEXT,
    prompt_tokens     INTEGER,
    completion_tokens INTEGER,
    total_tokens      INTEGER,
    latency_ms        INTEGER,
    error             TEXT
) STRICT;

CREATE INDEX llm_requests_by_run ON llm_requests (run_id);

CREATE TABLE prompt_versions (
    version TEXT PRIMARY KEY,
    sha256  TEXT NOT NULL
) STRICT;

-- Snapshots and fixtures, under the hash of their content.
CREATE TABLE metadata_snapshots (
    id        TEXT PRIMARY KEY,
    -- What a list of runs needs to know of a fixture, without reading it.
    synthetic INTEGER NOT NULL,
    proposals INTEGER NOT NULL,
    payload   TEXT NOT NULL
) STRICT;

-- A copy of the platform's table, so that a chart outlasts the session.
CREATE TABLE pnl_series (
    candidate_id TEXT PRIMARY KEY REFERENCES candidates,
    days         TEXT NOT NULL
) STRICT;

-- The runs that a person started in the app, which resumes them after a pause.
CREATE TABLE attended_runs (
    run_id TEXT PRIMARY KEY REFERENCES runs
) STRICT;
