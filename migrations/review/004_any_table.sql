-- A row of any table: its key and identity are JSON, in which bytes are hexadecimal.
DROP INDEX origin_rows_by_key;

ALTER TABLE origin_rows ADD COLUMN key_columns TEXT NOT NULL DEFAULT '["ID"]';
ALTER TABLE origin_rows ADD COLUMN key_values TEXT NOT NULL DEFAULT '[]';
-- The values as text, since a key is the same whether a caller gives 5 or "5".
ALTER TABLE origin_rows ADD COLUMN key_spelling TEXT NOT NULL DEFAULT '[]';
ALTER TABLE origin_rows ADD COLUMN identity TEXT NOT NULL DEFAULT '{}';
ALTER TABLE origin_rows ADD COLUMN label TEXT NOT NULL DEFAULT '';
ALTER TABLE origin_rows ADD COLUMN title TEXT;
ALTER TABLE origin_rows ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
-- "present", "gone" or "new".
ALTER TABLE origin_rows ADD COLUMN presence TEXT NOT NULL DEFAULT 'present';
-- The last action that changed the row or one of its edits.
ALTER TABLE origin_rows ADD COLUMN changed_by INTEGER NOT NULL DEFAULT 0;

WITH cells AS (
    SELECT id,
        json_object('text', hex(unique_ticker)) AS unique_ticker,
        json_object('text', hex(ticker)) AS ticker,
        json_object('text', hex(provider)) AS provider,
        json_object('text', hex(name)) AS name
    FROM origin_rows
)
UPDATE origin_rows AS r SET
    key_values = json_array(key),
    key_spelling = json_array(CAST(key AS TEXT)),
    identity = json_object('choices', iif(
        table_name = 'FundsDataSets',
        json_array(
            json_array(json_array('FundTickerUnique', json(cells.unique_ticker))),
            json_array(
                json_array('FundTicker', json(cells.ticker)),
                json_array('FundProvider', json(cells.provider))),
            json_array(
                json_array('FundName', json(cells.name)),
                json_array('FundTicker', json(cells.ticker)),
                json_array('FundProvider', json(cells.provider)))),
        json_array(json_array(json_array('Name', json(cells.provider))))) -> '$'),
    label = CAST(coalesce(
        iif(trim(r.unique_ticker) != '', r.unique_ticker, NULL),
        iif(trim(r.ticker) != '', r.ticker, NULL),
        iif(trim(r.name) != '', r.name, NULL),
        r.provider, '') AS TEXT),
    title = nullif(CAST(r.name AS TEXT), ''),
    group_name = coalesce(CAST(r.provider AS TEXT), ''),
    presence = iif(present, 'present', 'gone'),
    shape = iif(
        table_name = 'FundsDataSets',
        json_set(shape, '$.stamps', json('[["ChatGPTResponse", "ChatGPTLastUpdate"]]')),
        json_remove(shape, '$.no_marks'))
FROM cells WHERE cells.id = r.id;

ALTER TABLE origin_rows DROP COLUMN key;
ALTER TABLE origin_rows DROP COLUMN unique_ticker;
ALTER TABLE origin_rows DROP COLUMN ticker;
ALTER TABLE origin_rows DROP COLUMN provider;
ALTER TABLE origin_rows DROP COLUMN name;
ALTER TABLE origin_rows DROP COLUMN present;

CREATE INDEX origin_rows_by_key ON origin_rows (table_name COLLATE NOCASE, key_columns, key_spelling);
CREATE INDEX origin_rows_by_group ON origin_rows (group_name);
CREATE INDEX origin_rows_by_change ON origin_rows (changed_by);
CREATE INDEX new_origin_rows ON origin_rows (table_name COLLATE NOCASE) WHERE presence = 'new';

-- A random UUID, which is the edit's ID on every computer.
ALTER TABLE edits ADD COLUMN uid TEXT NOT NULL DEFAULT '';
UPDATE edits SET uid = lower(
    hex(randomblob(4)) || '-' || hex(randomblob(2)) || '-4' || substr(hex(randomblob(2)), 2) || '-8'
    || substr(hex(randomblob(2)), 2) || '-' || hex(randomblob(6)));
CREATE UNIQUE INDEX edits_by_uid ON edits (uid);

-- For a cell of a new row, the first edit of those that add it.
ALTER TABLE edits ADD COLUMN new_row INTEGER;

CREATE INDEX edits_by_value ON edits (substr(after, 1, 32))
WHERE new_row IS NOT NULL OR state IN ('proposed', 'approved', 'conflict');
CREATE INDEX lost_edits ON edits (state) WHERE attention = 'undone_at_origin';
CREATE INDEX revisions_by_action ON revisions (action, edit);

-- How many edits are in each state, so that no call has to count them.
CREATE TABLE edit_counts (
    state TEXT PRIMARY KEY,
    edits INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO edit_counts SELECT state, count(*) FROM edits GROUP BY state;

CREATE TRIGGER count_new_edit AFTER INSERT ON edits BEGIN
    INSERT INTO edit_counts VALUES (new.state, 1) ON CONFLICT DO UPDATE SET edits = edits + 1;
END;

CREATE TRIGGER count_moved_edit AFTER UPDATE OF state ON edits WHEN old.state != new.state BEGIN
    UPDATE edit_counts SET edits = edits - 1 WHERE state = old.state;
    INSERT INTO edit_counts VALUES (new.state, 1) ON CONFLICT DO UPDATE SET edits = edits + 1;
END;

CREATE TRIGGER count_deleted_edit AFTER DELETE ON edits BEGIN
    UPDATE edit_counts SET edits = edits - 1 WHERE state = old.state;
END;

-- The next use looks at every row again, which also notes the shape of its table.
UPDATE upkeep SET unreconciled = 1 WHERE EXISTS (SELECT 1 FROM edits);
