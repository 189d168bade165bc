-- A report counts its funnel and finds its families without reading every row of the run.
CREATE INDEX decisions_in_funnel ON decisions (run_id, gate, outcome)
    WHERE outcome IN ('PASS', 'STRONG', 'REUSED');

CREATE INDEX lineage_by_run ON lineage_edges (run_id, parent_id);
