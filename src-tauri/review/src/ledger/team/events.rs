//! The team's history, and its publishes.

use alpha_base::sqlite::{AsJson, word_pattern};
use alpha_record::HomeId;
use jiff::tz::TimeZone;
use rusqlite::{ToSql, params, params_from_iter};

use super::entries::Stored;
use crate::ledger::{Change, Reader};
use crate::team::{TeamCell, TeamRow};
use crate::{BatchId, Decision, EditUid, Event, Result, State};

/// One edit's part in an entry.
pub(super) struct Happening<'a> {
    pub act: &'a Decision,
    pub row: &'a TeamRow,
    pub cell: &'a TeamCell,
    pub state: State,
    pub what: &'a str,
}

const PERSON: &str = "(SELECT name FROM team_members m WHERE m.home = v.home)";

impl Reader<'_> {
    /// The newest first, and how many there are in all. `row_name` is a row of `table`.
    pub(crate) fn team_events(
        &self,
        words: &[&str],
        table: Option<&str>,
        row_name: Option<&str>,
        offset: u32,
        limit: u32,
    ) -> Result<(Vec<Event>, u32)> {
        let (mut tests, mut values) = (vec!["1".to_owned()], Vec::<Box<dyn ToSql>>::new());
        for (operator, pattern) in words.iter().map(|word| word_pattern(word)) {
            tests.push(format!("concat_ws(' ', words, {PERSON}) {operator} ?"));
            values.push(Box::new(pattern));
        }
        let given = [("table_name", table), ("row_name", row_name)];
        let (columns, names): (Vec<_>, Vec<_>) = given
            .into_iter()
            .filter_map(|(column, name)| Some((format!("{column} = ?"), name?)))
            .unzip();
        if !columns.is_empty() {
            // A new row's first events have no key, so they are found through their edits.
            tests.push(format!(
                "v.uid IN (SELECT uid FROM team_edits WHERE {})",
                columns.join(" AND ")
            ));
            values.extend(names.into_iter().map(|name| Box::new(name.to_owned()) as _));
        }
        let source = format!("team_events v WHERE {}", tests.join(" AND "));
        let mut page = self.0.prepare(&format!(
            "SELECT event, {PERSON}, (SELECT id FROM edits e WHERE e.uid = v.uid),
                    (SELECT document FROM team_edits t WHERE t.uid = v.uid)
             FROM {source} ORDER BY position DESC, v.rowid DESC LIMIT {limit} OFFSET {offset}"
        ))?;
        let events = page.query_map(params_from_iter(&values), |row| {
            let (AsJson(event), document) = (row.get(0)?, row.get::<_, Option<AsJson<_>>>(3)?);
            Ok(Event {
                person: row.get(1)?,
                edit: row.get(2)?,
                document: document.map(|json| json.0),
                ..event
            })
        })?;
        let events = events.collect::<Result<_, _>>()?;
        let count = format!("SELECT count(*) FROM {source}");
        Ok((events, self.0.query_one(&count, params_from_iter(&values), |row| row.get(0))?))
    }
}

impl Change<'_> {
    pub(super) fn add_event(&self, stored: &Stored, happening: Happening) -> Result<()> {
        let Happening { act: Decision { by, via, at, reason }, row, cell, state, what } = happening;
        let (label, group, table, column) =
            (&row.names.label, &row.names.group, &row.table, &cell.column);
        let (key, before, after) = (&row.key, &cell.before, &cell.after);
        let day = at.to_zoned(TimeZone::system()).strftime("%F %T %B");
        let why = reason.as_deref().unwrap_or_default();
        let words = format!(
            "{day} {what} {by} {via} {group} {label} {table} {key} {column} {before} {after} {why}"
        );
        let event = Event {
            at: *at,
            edit: None,
            uid: Some(cell.uid),
            state,
            what: what.into(),
            by: by.clone(),
            person: None,
            via: *via,
            reason: reason.clone(),
            group: group.clone(),
            label: label.clone(),
            table: table.clone(),
            key: key.clone(),
            column: column.clone(),
            kind: cell.kind,
            before: before.clone(),
            after: after.clone(),
            sources: cell.sources.clone(),
            document: None,
        };
        // A home that returns to a restored record may repeat its past. The first telling counts.
        let (event, is_repeat) = (AsJson(event), "uid = ?2 AND event = ?4 AND entry != ?1");
        self.run(
            &format!("DELETE FROM team_events WHERE {is_repeat} AND +position > ?3"),
            params![stored.number, cell.uid, stored.position, event],
        )?;
        self.run(
            &format!(
                "INSERT INTO team_events SELECT ?1, ?2, ?3, ?5, ?6, ?4
                 WHERE NOT EXISTS (SELECT 1 FROM team_events WHERE {is_repeat})
                 ON CONFLICT DO UPDATE SET position = ?3"
            ),
            params![stored.number, cell.uid, stored.position, event, stored.entry.home, words],
        )
    }

    /// This home's own publishes are batches already.
    pub(super) fn add_to_colleagues_batch(
        &self,
        home: &HomeId,
        theirs: BatchId,
        act: &Decision,
        uid: EditUid,
    ) -> Result<()> {
        let source = format!("{home} {theirs}");
        self.run(
            "INSERT OR IGNORE INTO batches (kind, title, actor, at, source)
             SELECT 'published', 'Published by a colleague', iif(?1, coalesce((SELECT name FROM team_members WHERE home = ?5), ?2), ?2), ?3, ?4
             FROM membership WHERE home != ?5",
            params![act.via == crate::Via::Sync, act.by, act.at, source, home],
        )?;
        self.run(
            "INSERT OR IGNORE INTO team_batch_edits SELECT id, ? FROM batches WHERE source = ?",
            params![uid, source],
        )
    }
}
