-- The local runs that are searches. It derives from their events, as `hold_out_results` does.
CREATE TABLE searches (
    run_id    TEXT PRIMARY KEY REFERENCES runs,
    -- These three are what a list of runs needs, without reading the JSON.
    budget    INTEGER NOT NULL,
    finalists INTEGER NOT NULL DEFAULT 0,
    verdict   TEXT,
    terms     TEXT NOT NULL,
    -- The model's expressions, which follow the starting ones.
    ideas     TEXT NOT NULL DEFAULT '[]',
    judgement TEXT
) STRICT;

CREATE TABLE hold_out_results (
    run_id   TEXT NOT NULL REFERENCES searches,
    -- Its place among the finalists, from 1.
    finalist INTEGER NOT NULL,
    result   TEXT NOT NULL,
    UNIQUE (run_id, finalist)
) STRICT;

-- What a search was told of each of its trials. Telling it these again resumes it.
CREATE TABLE search_outcomes (
    trial_id INTEGER PRIMARY KEY REFERENCES trials,
    outcome  BLOB NOT NULL
) STRICT;

-- What follows from a search's trials so far. It is replaced with each batch.
CREATE TABLE search_progress (
    run_id   TEXT PRIMARY KEY REFERENCES searches,
    trials   INTEGER NOT NULL,
    progress TEXT NOT NULL
) STRICT;
