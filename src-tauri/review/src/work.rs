//! The rows that need work next, so that a long review can go in batches and be resumed.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use alpha_replica::read::{Filter, Value};
use indexmap::IndexMap;

use crate::health::open_cells;
use crate::ledger::{Reader, Scope};
use crate::profile::{Completes, Profile};
use crate::table::{Editable, Record};
use crate::words::is_same_name;
use crate::{HealthFinding, Names, Result, Review, ReviewError, RowKey};

const READING_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub(crate) review: &'a Review,
}

#[derive(Debug, Default)]
pub struct WorkList {
    /// Those that are untouched come first.
    pub rows: Vec<WorkRow>,
    pub total: u32,
    pub untouched: u32,
    /// The rows whose documents are still being read, so that their findings are not all known.
    pub unread_rows: u32,
    /// The rows that need work and are left out, because a colleague has open edits for them.
    pub with_colleagues: u32,
}

#[derive(Debug)]
pub struct WorkRow {
    pub key: RowKey,
    pub names: Names,
    /// Its essential columns that have neither a value nor an open edit, and its mark of completion.
    pub lacks: Vec<String>,
    pub findings: Vec<HealthFinding>,
    /// The essential and the chosen columns that the origin has a value in.
    pub values: IndexMap<String, Value>,
    pub documents: Vec<String>,
    /// It has had an edit since its group was last stamped as reviewed.
    pub is_touched: bool,
}

/// The spelling of a row's key, and a column in lower case.
type CellName = (String, String);

impl Work<'_> {
    /// A row whose mark of completion is proposed needs no more work, whatever it lacks.
    pub fn list(
        self,
        table: &str,
        group: Option<&str>,
        columns: &[String],
        offset: usize,
        limit: usize,
    ) -> Result<WorkList> {
        let editable = self.review.editable(&self.review.replica.read()?, table)?;
        columns.iter().try_for_each(|name| editable.table.column(name).map(drop))?;
        let report = self.review.health().report(Some(table), group, READING_WAIT)?;
        let mut findings = HashMap::<_, Vec<_>>::new();
        for finding in report.findings.into_iter().filter(HealthFinding::needs_work) {
            findings.entry(finding.key_spelling.clone()).or_default().push(finding);
        }
        let (touched, open) = self.progress(&editable)?;
        let colleagues_rows =
            self.review.read_ledger(|ledger| match self.review.team().membership(ledger)? {
                Some(_) => Ok(HashSet::from_iter(ledger.colleagues_rows(editable.name())?)),
                None => Ok(HashSet::<String>::new()),
            })?;
        let (essentials, mark) = (wanted_columns(&editable), completion_mark(&editable));
        let shown =
            Vec::from_iter(essentials.iter().copied().chain(columns.iter().map(String::as_str)));

        let mut list = WorkList { unread_rows: report.unread_rows, ..WorkList::default() };
        let (mut first, mut last) = (Vec::new(), Vec::new());
        self.each_in(&editable, group, &[&shown[..], mark.as_slice()].concat(), |record| {
            let spelling = record.key(&editable.key).spelling();
            let is_open =
                |column: &&str| open.contains(&(spelling.clone(), column.to_ascii_lowercase()));
            let is_unmarked =
                |mark: &&str| ["", "0"].contains(&record.get(mark).to_string().trim());
            let blank = essentials
                .iter()
                .copied()
                .filter(|column| record.get(column).is_blank() && !is_open(column));
            let lacks = Vec::from_iter(blank.chain(mark.filter(is_unmarked)).map(String::from));
            let findings = findings.remove(&spelling).unwrap_or_default();
            if mark.is_some_and(|mark| is_open(&mark)) || lacks.is_empty() && findings.is_empty() {
                return;
            }
            if !colleagues_rows.is_empty()
                && colleagues_rows.contains(&editable.key_of(&record).to_string())
            {
                list.with_colleagues += 1;
                return;
            }
            let is_touched = touched.contains(&spelling);
            list.total += 1;
            list.untouched += u32::from(!is_touched);
            let part = if is_touched { &mut last } else { &mut first };
            if part.len() < offset.saturating_add(limit) {
                part.push((record, lacks, findings, is_touched));
            }
        })?;
        for (record, lacks, findings, is_touched) in
            first.into_iter().chain(last).skip(offset).take(limit)
        {
            let key = editable.key_of(&record);
            let files = self.review.documents().folder_of(&editable, &key, &record).files();
            let filled = shown.iter().filter(|column| !record.get(column).is_blank());
            list.rows.push(WorkRow {
                names: editable.names(&record),
                values: filled.map(|&column| (column.into(), record.get(column).clone())).collect(),
                documents: files.into_iter().flatten().map(|stored| stored.file).collect(),
                key,
                lacks,
                findings,
                is_touched,
            });
        }
        Ok(list)
    }

    /// The labels of a group's rows that have had no edit since it was last stamped as reviewed, and
    /// the number of all its rows.
    pub fn untouched(self, table: &str, group: &str) -> Result<(Vec<String>, u32)> {
        let editable = self.review.editable(&self.review.replica.read()?, table)?;
        let (touched, _) = self.progress(&editable)?;
        let (mut labels, mut rows) = (Vec::new(), 0);
        self.each_in(&editable, Some(group), &[], |record| {
            rows += 1;
            if !touched.contains(&record.key(&editable.key).spelling()) {
                labels.push(editable.names(&record).label);
            }
        })?;
        Ok((labels, rows))
    }

    /// Fails if a group is named and has no rows.
    fn each_in(
        self,
        editable: &Editable,
        group: Option<&str>,
        columns: &[&str],
        mut take: impl FnMut(Record),
    ) -> Result<()> {
        let (names, mut is_known) = ([columns, &editable.naming_columns()].concat(), false);
        Record::each(
            &self.review.replica.read()?,
            &editable.table,
            &names,
            &Filter::all(),
            |record| -> Result<()> {
                if group.is_none_or(|name| is_same_name(name, &editable.names(&record).group)) {
                    is_known = true;
                    take(record);
                }
                Ok(())
            },
        )?;
        match group.filter(|_| !is_known) {
            Some(name) => {
                let (noun, group_noun) =
                    (editable.profile.noun.clone(), editable.profile.group_noun.clone());
                Err(ReviewError::EmptyGroup { noun, group_noun, name: name.into() })
            }
            None => Ok(()),
        }
    }

    /// The spellings of the touched rows' keys, and the cells that have an open edit.
    fn progress(self, editable: &Editable) -> Result<(HashSet<String>, HashSet<CellName>)> {
        let profile = self.review.profile.get()?;
        self.review.read_ledger(|ledger| {
            let open = open_cells(&ledger.rows(Scope::Open)?, editable);
            let mut touched = touched_since_stamps(ledger, &profile, editable)?;
            touched.extend(open.iter().map(|(spelling, _)| spelling.clone()));
            Ok((touched, open))
        })
    }
}

fn touched_since_stamps(
    ledger: &Reader,
    profile: &Profile,
    editable: &Editable,
) -> Result<HashSet<String>> {
    let mut stamps = HashMap::new();
    for table in profile.tables() {
        for column in
            table.columns.iter().filter(|column| column.completes == Some(Completes::Group))
        {
            let landed = ledger.newest_edits(&table.name, Some(&column.name))?.into_iter();
            stamps.extend(landed.map(|(_, group, stamp)| (group, stamp)));
        }
    }
    let edited = ledger.newest_edits(editable.name(), None)?.into_iter();
    let since =
        edited.filter(|(_, group, edit)| stamps.get(group).is_none_or(|stamp| edit > stamp));
    Ok(since.map(|(spelling, ..)| spelling).collect())
}

/// A profile that names no essentials wants a value in every column that an assistant can set.
fn wanted_columns(editable: &Editable) -> Vec<&str> {
    use crate::profile::Rule::{Notes, Stamp};
    let profile = &editable.profile;
    let is_wanted = |name: &&str| match (&profile.essentials[..], editable.rule_of(name)) {
        ([], Some(column)) => {
            !column.person_only
                && column.completes.is_none()
                && !matches!(column.rule, Notes | Stamp(_))
        }
        (essentials, _) => essentials.iter().any(|wanted| wanted.eq_ignore_ascii_case(name)),
    };
    editable.table.columns.iter().map(|column| &*column.name).filter(is_wanted).collect()
}

fn completion_mark(editable: &Editable) -> Option<&str> {
    let mut columns =
        editable.profile.columns.iter().filter(|column| editable.rule_of(&column.name).is_some());
    Some(
        &columns
            .find(|column| column.completes == Some(Completes::Row) && !column.person_only)?
            .name,
    )
}
