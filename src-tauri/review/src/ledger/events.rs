//! Reading the record of who did what, and when.

use alpha_base::sqlite::{AsJson, word_pattern};
use rusqlite::params_from_iter;

use super::Reader;
use super::load::{key_from, names_from};
use crate::edit::Presence;
use crate::{EditUid, Event, Result, RowKey};

/// A revision is left out unless it changes the state, sends the edit or loses it.
pub(super) const EVENTS: &str = "
    revisions v INDEXED BY revisions_by_action CROSS JOIN actions a ON a.id = v.action";
pub(super) const IS_EVENT: &str = "
    (v.state IS NOT v.previous_state OR a.name IN ('send', 'send_failed')
     OR (v.state = 'landed' AND (a.name = 'reject' OR v.attention IS NOT NULL)))";
const THEIR_ROWS: &str =
    "CROSS JOIN edits e ON e.id = v.edit CROSS JOIN origin_rows r ON r.id = e.origin_row";

pub(super) const WHAT: &str = "CASE
    WHEN a.name = 'send' THEN 'Sent'
    WHEN a.name = 'send_failed' THEN 'Not sent'
    WHEN v.state = 'proposed' AND v.previous_state IS NOT NULL THEN 'Back to review'
    WHEN v.state = 'proposed' AND a.name = 'import' THEN 'Imported'
    WHEN v.state = 'approved' AND v.previous_state = 'conflict' THEN 'Kept ours'
    WHEN v.state = 'rejected' AND v.previous_state = 'conflict' THEN 'Took theirs'
    WHEN v.state = 'landed' AND a.name = 'reject' THEN 'Loss accepted'
    WHEN v.state = 'landed' AND v.previous_state = 'landed' THEN 'Lost at the origin'
    ELSE upper(substr(v.state, 1, 1)) || substr(v.state, 2) END";
pub(super) const REASON: &str =
    "iif(v.state IN ('rejected', 'approved') OR v.previous_state IS NULL, a.reason, NULL)";

/// The window writes a date as people do, and the export as programs do.
const WHEN: &str = r#"datetime(a.at, 'localtime') || ' ' || (
    '["January", "February", "March", "April", "May", "June", "July", "August", "September",
      "October", "November", "December"]' ->> (strftime('%m', a.at, 'localtime') - 1))"#;

impl Reader<'_> {
    /// The newest first, and how many there are in all. Each has every one of `words`.
    pub(crate) fn events(
        &self,
        words: &[&str],
        within: Option<(&str, Option<&RowKey>)>,
        offset: u32,
        limit: u32,
    ) -> Result<(Vec<Event>, u32)> {
        let text = format!(
            "concat_ws(' ', {WHEN}, {WHAT}, a.actor, a.via, r.group_name, r.label, r.table_name,
                       r.key_spelling, e.column_name, v.before, e.after, {REASON}, v.edit)"
        );
        let (operators, mut patterns): (Vec<_>, Vec<_>) =
            words.iter().map(|word| word_pattern(word)).unzip();
        let tests = operators.iter().map(|operator| format!(" AND {text} {operator} ?"));
        let mut condition = format!("{IS_EVENT}{}", String::from_iter(tests));
        if let Some((table, key)) = within {
            condition += " AND r.table_name = ? COLLATE NOCASE";
            patterns.push(table.into());
            if let Some(key) = key {
                let rows = self.rows_known_as(table, key)?.into_iter().filter_map(|row| row.id);
                condition += " AND r.id IN (SELECT value FROM json_each(?))";
                patterns.push(serde_json::Value::from_iter(rows).to_string());
            }
        }

        let mut page = self.0.prepare(&format!(
            "SELECT a.at, v.edit, e.uid, v.state, {WHAT}, a.actor, a.via, {REASON},
                    r.label, r.title, r.group_name, r.table_name, r.key_columns, r.key_values,
                    r.presence, (SELECT uid FROM edits WHERE origin_row = r.id ORDER BY id LIMIT 1),
                    e.column_name, e.kind, v.before, e.after, e.sources
             FROM {EVENTS} {THEIR_ROWS} WHERE {condition}
             ORDER BY v.action DESC, v.edit DESC LIMIT {limit} OFFSET {offset}"
        ))?;
        let events: Vec<_> =
            page.query_map(params_from_iter(&patterns), event_from)?.collect::<Result<_, _>>()?;
        if offset == 0 && events.len() < limit as usize {
            let total = events.len() as u32;
            return Ok((events, total));
        }
        let rows = if patterns.is_empty() { "" } else { THEIR_ROWS };
        let count = format!("SELECT count(*) FROM {EVENTS} {rows} WHERE {condition}");
        Ok((events, self.0.query_one(&count, params_from_iter(&patterns), |row| row.get(0))?))
    }
}

fn event_from(row: &rusqlite::Row) -> rusqlite::Result<Event> {
    let names = names_from(row, 8)?;
    Ok(Event {
        at: row.get(0)?,
        edit: row.get(1)?,
        uid: row.get(2)?,
        state: row.get(3)?,
        what: row.get(4)?,
        by: row.get(5)?,
        person: None,
        via: row.get(6)?,
        reason: row.get(7)?,
        group: names.group,
        label: names.label,
        table: row.get(11)?,
        key: match row.get(14)? {
            Presence::New => row.get::<_, EditUid>(15)?.into(),
            _ => RowKey::from(&key_from(row, 12)?),
        },
        column: row.get(16)?,
        kind: row.get(17)?,
        before: row.get(18)?,
        after: row.get(19)?,
        sources: row.get::<_, AsJson<_>>(20)?.0,
        document: None,
    })
}
