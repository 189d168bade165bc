-- A person's invalid candidates, which take no room under the limit on candidates.
ALTER TABLE runs ADD uncounted_candidates INTEGER NOT NULL DEFAULT 0;

UPDATE runs SET uncounted_candidates =
    (SELECT count(*) FROM candidates WHERE run_id = runs.id AND state = 'INVALID' AND source = 'person');

-- What a person calls a run. It decides nothing, so it is no event.
CREATE TABLE run_names (
    run_id TEXT PRIMARY KEY REFERENCES runs,
    name   TEXT NOT NULL
) STRICT;
