-- A candidate is recognised in any run.
CREATE INDEX candidates_in_any_run ON candidates (fingerprint);

-- A local run names its fills without reading every candidate.
CREATE INDEX candidates_by_fill ON candidates (run_id, settings ->> 'fill')
    WHERE settings ->> 'fill' IS NOT NULL;

-- The prices, period and fills of a fixture that was saved from a local run.
ALTER TABLE metadata_snapshots ADD basis TEXT;

-- The candidates that took an earlier result, and where each is from. Events give these rows.
CREATE TABLE reused_results (
    candidate_id TEXT PRIMARY KEY REFERENCES candidates,
    run_id       TEXT NOT NULL REFERENCES runs,
    origin       TEXT NOT NULL
) STRICT;

CREATE INDEX reused_by_run ON reused_results (run_id);

-- The cumulative PnL of a local run's survivor, at eight bytes a day.
CREATE TABLE local_pnl (
    candidate_id TEXT PRIMARY KEY REFERENCES candidates,
    days         BLOB NOT NULL
) STRICT;

-- What BRAIN last said of an alpha's correlation with those that the account has submitted.
CREATE TABLE submitted_comparisons (
    candidate_id TEXT PRIMARY KEY REFERENCES candidates,
    at           TEXT NOT NULL,
    closest      TEXT NOT NULL
) STRICT;

-- A person's stars and notes in the library. They decide nothing, so they are no events.
CREATE TABLE expression_notes (
    expression TEXT PRIMARY KEY,
    starred    INTEGER NOT NULL,
    note       TEXT NOT NULL
) STRICT;
