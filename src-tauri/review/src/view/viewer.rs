//! Turning rows of the ledger into views, with one read of the replica for each table.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use alpha_record::EntryId;
use alpha_replica::read::Snapshot;

use super::{AttentionView, EditView, Rating};
use crate::edit::{Custody, Edit, Row};
use crate::evidence::Dossier;
use crate::findings::{InReplica, Inspector};
use crate::ledger::Reader;
use crate::observer::{Records, records_of};
use crate::profile::Profile;
use crate::table::{Editable, Record};
use crate::team::{Gate, Offer};
use crate::{Finding, FindingCode, Handling, Result, Review, State};

pub(super) struct Viewer<'a> {
    review: &'a Review,
    profile: Arc<Profile>,
    /// Edits can be listed while the replica is missing or damaged.
    snapshot: Option<Snapshot>,
    tables: HashMap<String, Editable>,
    /// For the rows that have open edits, or are gone.
    records: Records,
    today: jiff::civil::Date,
    gate: Option<Gate>,
    unsent_offers: Vec<(EntryId, Offer)>,
}

/// One row's views, and the cells that lead to its documents if they may have something to say.
pub(super) struct Viewed {
    views: Vec<EditView>,
    owner: Option<Record>,
}

impl<'a> Viewer<'a> {
    pub(super) fn of(
        review: &'a Review,
        ledger: &Reader,
        rows: &[Row],
        is_wanted: impl Fn(&Edit) -> bool,
    ) -> Result<Self> {
        let (profile, snapshot) = (review.profile.or_empty(), review.replica.read().ok());
        let mut by_table = HashMap::<_, Vec<_>>::new();
        for row in rows {
            if row.is_gone() || row.edits.iter().any(|edit| edit.state.is_open() && is_wanted(edit))
            {
                by_table.entry(&row.table).or_default().push(row);
            }
        }
        let (mut tables, mut records) = (HashMap::new(), Records::new());
        for ((name, rows), snapshot) in
            by_table.into_iter().filter_map(|rows| Some((rows, snapshot.as_ref()?)))
        {
            if let Ok(editable) = Editable::of(&profile, &review.settings.profile, snapshot, name) {
                records.extend(records_of(snapshot, &editable.table, rows.into_iter())?);
                tables.insert(name.clone(), editable);
            }
        }
        let (today, gate) = (jiff::Zoned::now().date(), review.team().gate(ledger)?);
        let unsent_offers = if gate.is_some() { ledger.unsent_offers()? } else { Vec::new() };
        Ok(Self { review, profile, snapshot, tables, records, today, gate, unsent_offers })
    }

    pub(super) fn view(
        &self,
        ledger: &Reader,
        row: &Row,
        is_wanted: impl Fn(&Edit) -> bool,
    ) -> Result<Viewed> {
        let (profile, editable) = (self.profile.table(&row.table), self.tables.get(&row.table));
        let under_key = self.records.get(&row.id);
        let blank = editable
            .filter(|_| row.is_new())
            .map(|editable| Record::with_cells(&editable.table, []));
        let record = blank.as_ref().or(under_key.filter(|_| row.is_present()));
        let replica = self.snapshot.as_ref().zip(editable).map(|(snapshot, editable)| InReplica {
            snapshot,
            editable,
            record,
        });
        let other_row = editable.zip(under_key).filter(|_| row.is_gone());
        let inspector = Inspector { ledger, memo: &self.review.memo, today: self.today };
        let view = |edit: &Edit| {
            let column = profile.and_then(|table| table.column(&edit.column));
            let is_undecided = matches!(edit.state, State::Proposed | State::Superseded);
            let view = EditView {
                id: edit.id,
                uid: edit.uid,
                revision: edit.revision,
                table: row.table.clone(),
                key: row.public_key(),
                column: edit.column.clone(),
                rule: column.map(|column| column.rule.name()),
                before: edit.before.clone(),
                after: edit.after.clone(),
                state: edit.state,
                sources: edit.provenance.sources.clone(),
                findings: inspector.findings(row, edit, column, replica)?,
                kind: edit.kind,
                names: row.names.clone(),
                noun: profile.map_or("row", |table| &table.noun).into(),
                client: edit.provenance.client.clone(),
                proposed_at: edit.provenance.at,
                at_origin: edit.at_origin.clone(),
                attention: edit
                    .attention
                    .map(|code| AttentionView { code, message: code.message(&edit.column) }),
                sent: edit.sent,
                has_left: edit.has_left(),
                partner: edit.partner,
                new_row: edit.new_row,
                decision: if is_undecided { None } else { ledger.decision(edit.id)? },
                can: row.can(edit),
                proposer: edit.provenance.proposer.clone(),
                holder: None,
                handling: None,
                obstacle: None,
                row_present: !row.is_gone(),
                row_now: other_row.map(|(editable, record)| editable.names(record).description()),
                evidence: None,
                rating: Rating::Unchecked,
            };
            self.with_team(view, ledger, row, edit)
        };
        let owner = match editable {
            Some(editable) if row.is_new() => {
                Some(Record::with_cells(&editable.table, row.new_values()))
            }
            _ => record.cloned(),
        };
        let views =
            row.edits.iter().filter(|edit| is_wanted(edit)).map(view).collect::<Result<_>>()?;
        Ok(Viewed { views, owner })
    }

    fn with_team(
        &self,
        mut view: EditView,
        ledger: &Reader,
        row: &Row,
        edit: &Edit,
    ) -> Result<EditView> {
        let Some(gate) = self.gate else {
            view.can.send = false;
            return Ok(view);
        };
        if edit.custody != Custody::Own {
            let (holder, handling) = Handling::of(ledger, edit, &self.unsent_offers)?;
            if edit.is_away() {
                view.decision.clone_from(&handling.decision);
            }
            (view.holder, view.handling) = (holder, Some(handling));
        }
        if edit.state.is_open() {
            let of_the_team = gate.findings(ledger, row, edit)?;
            // The team knows of this home's rejections too.
            let is_rejection = |finding: &Finding| finding.code == FindingCode::RejectedBefore;
            if of_the_team.iter().any(is_rejection) {
                view.findings.retain(|finding| !is_rejection(finding));
            }
            view.findings.extend(of_the_team);
        }
        if view.can.approve {
            view.obstacle = gate.obstacle(ledger, row, edit)?;
        }
        Ok(view)
    }

    /// For each open edit of a column that documents give.
    pub(super) fn with_evidence(&self, mut rows: Vec<Viewed>, patience: Duration) -> Vec<EditView> {
        let mut asking = Vec::new();
        for Viewed { views, owner } in &mut rows {
            let Some(editable) = views.first().and_then(|view| self.tables.get(&view.table)) else {
                continue;
            };
            let key = views[0].key.clone();
            let checked = Vec::from_iter(views.iter_mut().filter_map(|view| {
                let column = editable
                    .profile
                    .column(&view.column)
                    .filter(|column| column.means.is_some())?;
                (view.state.is_open() && !view.after.is_blank()).then_some((view, column))
            }));
            if let Some(record) = owner.as_ref().filter(|_| !checked.is_empty()) {
                asking.push((Dossier::of(self.review, editable, &key, record), checked));
            }
        }
        // Only now, so that the documents have had some time to be read. A dossier holds the
        // contents that it has opened, so each is dropped before the next is asked.
        for ((dossier, checked), snapshot) in
            asking.into_iter().filter_map(|row| Some((row, self.snapshot.as_ref()?)))
        {
            dossier.wait_for_reading(patience);
            for (view, column) in checked {
                let has_warning = !view.findings.is_empty() || view.attention.is_some();
                view.evidence = dossier.evidence(snapshot, column, &view.after, has_warning);
            }
        }
        rows.into_iter().flat_map(|row| row.views).collect()
    }
}
