-- The Python tool's scripts that have been taken in, so that none is taken in twice.
CREATE TABLE imports (
    sha256 TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;
