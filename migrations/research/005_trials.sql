-- All that a result depends on but its expression. Many trials share one.
CREATE TABLE trial_setups (
    id        INTEGER PRIMARY KEY,
    -- The price set's name, which its count of trials goes with.
    prices    TEXT NOT NULL,
    version   TEXT NOT NULL,
    synthetic INTEGER NOT NULL,
    -- The last day that the engine was given.
    last_day  TEXT NOT NULL,
    settings  TEXT NOT NULL,
    engine    TEXT NOT NULL,
    UNIQUE (prices, version, last_day, settings, engine)
) STRICT;

-- Every local backtest, whoever asked for it. A row is never changed or removed.
CREATE TABLE trials (
    id         INTEGER PRIMARY KEY,
    setup      INTEGER NOT NULL REFERENCES trial_setups,
    -- The start of the hash of the expression's canonical spelling.
    identity   BLOB NOT NULL,
    expression TEXT NOT NULL,
    at         TEXT NOT NULL,
    origin     TEXT NOT NULL,
    -- Only for a run or a search: the candidate's number, or the trial's place in the search.
    run_id     TEXT REFERENCES runs,
    ordinal    INTEGER,
    sharpe     REAL,
    fitness    REAL,
    turnover   REAL,
    returns    REAL,
    drawdown   REAL,
    margin     REAL
) STRICT;

CREATE INDEX trials_by_identity ON trials (setup, identity);
CREATE UNIQUE INDEX trials_by_run ON trials (run_id, origin, ordinal) WHERE run_id IS NOT NULL;
-- The few that people and assistants made are found without reading a search's many.
CREATE INDEX trials_outside_runs ON trials (id) WHERE run_id IS NULL;
