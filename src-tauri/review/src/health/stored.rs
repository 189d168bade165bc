//! The findings that need only the replica. They take a few passes over a table, once for each sync.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use alpha_replica::read::{Filter, Snapshot, Value};
use jiff::civil::Date;

use super::near_duplicates::{self, Meant};
use super::{Fault, HealthCode, HealthFinding, value};
use crate::dates::{self, DateOrder};
use crate::findings::{code_of, contradiction, security_columns};
use crate::profile::{ColumnProfile, Rule};
use crate::rules::{fits, reference_of};
use crate::table::{Editable, Record};
use crate::words::excerpt;
use crate::{FindingCode, Result, Review};

const HOLDERS_NAMED: usize = 3;

/// What is known of the whole table before its rows are checked.
struct Census<'a> {
    editable: &'a Editable,
    columns: Vec<ColumnCensus>,
    /// The identifiers that several rows have, each with those rows' keys and labels.
    holders: HashMap<String, Vec<(String, String)>>,
    today: Date,
}

struct ColumnCensus {
    profile: ColumnProfile,
    slips: HashMap<String, Meant>,
    date_order: Option<DateOrder>,
    /// The table that it refers to, and its values that lead to no row there.
    dangling: Option<(String, HashSet<Vec<u8>>)>,
}

pub(super) fn findings(review: &Review, editable: &Editable) -> Result<Arc<Vec<HealthFinding>>> {
    let (snapshot, today) = (review.replica.read()?, jiff::Zoned::now().date());
    let depends_on = [editable.name(), &format!("{:?}", editable.profile), &today.to_string()];
    review.memo.get(&snapshot, &depends_on, || {
        let census = Census::of(&snapshot, editable, today)?;
        let checked = census.columns.iter().map(|column| &*column.profile.name);
        let names = Vec::from_iter(checked.chain(editable.naming_columns()));
        let mut findings = Vec::new();
        Record::each(&snapshot, &editable.table, &names, &Filter::all(), |record| -> Result<()> {
            for column in &census.columns {
                let fault = census.fault(&record, column);
                findings.extend(fault.map(|fault| {
                    HealthFinding::new(editable, &record, &column.profile.name, fault)
                }));
            }
            Ok(())
        })?;
        Ok(findings)
    })
}

impl<'a> Census<'a> {
    fn of(snapshot: &Snapshot, editable: &'a Editable, today: Date) -> Result<Self> {
        let mut columns = Vec::new();
        for column in editable.table.columns.iter().filter(|column| !column.is_generated) {
            let listed = editable.profile.column(&column.name).cloned();
            let profile = listed
                .clone()
                .unwrap_or_else(|| editable.profile.unlisted(&column.name, Rule::Key));
            let dangling = dangling(snapshot, editable, &profile)?;
            if dangling.is_some()
                || listed.is_some_and(|listed| !matches!(listed.rule, Rule::Notes | Rule::Response))
            {
                columns.push(ColumnCensus::of(snapshot, editable, profile, dangling)?);
            }
        }
        Ok(Self { editable, columns, holders: holders(snapshot, editable)?, today })
    }

    /// A cell gets one finding at most, so that its fix is never in doubt.
    fn fault(&self, record: &Record, column: &ColumnCensus) -> Option<Fault> {
        let ColumnCensus { profile, slips, date_order, dangling } = column;
        let held = Some(record.get(&profile.name)).filter(|held| !held.is_blank())?;
        if let Some((table, _)) =
            dangling.as_ref().filter(|(_, values)| values.contains(&*held.bytes()))
        {
            let message = format!("No row of {table} has “{}”.", excerpt(&held.to_string()));
            return Some(Fault::new(HealthCode::BrokenReference, message));
        }
        value::fault(profile, held, *date_order, self.today)
            .or_else(|| Some(near_duplicate(held, slips.get(held.as_text()?)?)))
            .or_else(|| self.shared(record, profile))
            .or_else(|| self.against_its_row(record, profile))
    }

    fn shared(&self, record: &Record, column: &ColumnProfile) -> Option<Fault> {
        let code =
            code_of(column, record.get(&column.name)).filter(|_| column.names_a_security())?;
        let (holders, own) = (self.holders.get(&code)?, record.key(&self.editable.key).to_string());
        let others = holders.iter().filter(|(key, _)| *key != own).take(HOLDERS_NAMED);
        let others =
            Vec::from_iter(others.map(|(key, label)| format!("{} ({key})", excerpt(label))));
        let more = match (holders.len() - 1).saturating_sub(others.len()) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        Some(Fault::new(
            HealthCode::SharedIdentifier,
            format!("{code} is also held by {}{more}.", others.join(", ")),
        ))
    }

    /// Each contradiction is told once, at the second of its two columns.
    fn against_its_row(&self, record: &Record, column: &ColumnProfile) -> Option<Fault> {
        use alpha_facts::Field::{Closure, Cusip};
        column.means.filter(|means| matches!(means, Cusip | Closure))?;
        let sound = |other: &ColumnProfile| {
            Some(record.get(&other.name))
                .filter(|value| fits(&other.rule, value))
                .cloned()
                .unwrap_or_default()
        };
        let finding = contradiction(&self.editable.profile, column, sound)?;
        let code = match finding.code {
            FindingCode::ClosedBeforeInception => HealthCode::ClosedBeforeInception,
            _ => HealthCode::IsinDisagreesWithCusip,
        };
        Some(Fault::new(code, finding.message))
    }
}

impl ColumnCensus {
    fn of(
        snapshot: &Snapshot,
        editable: &Editable,
        profile: ColumnProfile,
        dangling: Option<(String, HashSet<Vec<u8>>)>,
    ) -> Result<Self> {
        let mut counts = HashMap::new();
        if matches!(profile.rule, Rule::Vocabulary | Rule::Date(_)) {
            let (table, name) = (&editable.table, &*profile.name);
            Record::each(
                snapshot,
                table,
                &[name],
                &Filter::is_blank(table.column(name)?).negated(),
                |record| -> Result<()> {
                    *counts.entry(record.get(name).to_string()).or_default() += 1;
                    Ok(())
                },
            )?;
        }
        let misspelt =
            counts.keys().map(String::as_str).filter(|text| !fits(&profile.rule, &(*text).into()));
        let date_order = dates::order_shown(misspelt);
        let slips = if matches!(profile.rule, Rule::Vocabulary) {
            near_duplicates::slips(&counts)
        } else {
            HashMap::new()
        };
        Ok(Self { profile, slips, date_order, dangling })
    }
}

fn near_duplicate(held: &Value, Meant { word, rows, is_plain }: &Meant) -> Fault {
    let rows = if *rows == 1 { "1 row has".into() } else { format!("{rows} rows have") };
    let fault = Fault::new(
        HealthCode::NearDuplicate,
        format!("“{held}” is nearly “{word}”, which {rows}."),
    );
    if *is_plain { fault.with_fix(word) } else { fault }
}

fn holders(
    snapshot: &Snapshot,
    editable: &Editable,
) -> Result<HashMap<String, Vec<(String, String)>>> {
    let columns = security_columns(editable);
    let names =
        Vec::from_iter(columns.iter().map(|column| &*column.name).chain(editable.naming_columns()));
    let each_code = |take: &mut dyn FnMut(String, &Record)| {
        Record::each(snapshot, &editable.table, &names, &Filter::all(), |record| -> Result<()> {
            let codes =
                columns.iter().filter_map(|column| code_of(column, record.get(&column.name)));
            HashSet::<_>::from_iter(codes).into_iter().for_each(|code| take(code, &record));
            Ok(())
        })
    };
    let (mut seen, mut holders) = (HashSet::new(), HashMap::<_, Vec<_>>::new());
    if !columns.is_empty() {
        each_code(&mut |code, _| {
            holders.extend(seen.replace(code).map(|again| (again, Vec::new())))
        })?;
    }
    if !holders.is_empty() {
        each_code(&mut |code, record| {
            if let Some(rows) = holders.get_mut(&code) {
                rows.push((record.key(&editable.key).to_string(), editable.names(record).label));
            }
        })?;
    }
    Ok(holders)
}

/// `None` for a column that refers to no table.
fn dangling(
    snapshot: &Snapshot,
    editable: &Editable,
    profile: &ColumnProfile,
) -> Result<Option<(String, HashSet<Vec<u8>>)>> {
    let (table, column) = (&editable.table, editable.table.column(&profile.name)?);
    let Some(target) = reference_of(snapshot, table, &profile.rule, column)? else {
        return Ok(None);
    };
    let parent = snapshot.table(&target.table).ok();
    let key = parent.as_ref().and_then(|parent| {
        parent.find_column(target.column.as_ref().or(parent.primary_key.first())?)
    });
    let filter = parent
        .as_ref()
        .zip(key)
        .map_or(Filter::all(), |(parent, key)| Filter::is_in(column, parent, key).negated());
    let mut values = HashSet::new();
    Record::each(snapshot, table, &[&column.name], &filter, |record| -> Result<()> {
        values.insert(record.get(&column.name).bytes().into_owned());
        Ok(())
    })?;
    Ok(Some((target.table, values)))
}
