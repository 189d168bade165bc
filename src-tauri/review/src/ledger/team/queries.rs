//! Questions about the team that the folded entries answer.

use alpha_base::sqlite::AsJson;
use alpha_record::{EntryId, HomeId};
use jiff::Timestamp;
use rusqlite::{OptionalExtension, Params, params};

use crate::ledger::load::IS_OPEN;
use crate::ledger::{Change, Reader};
use crate::team::{CellValue, GroupReview, Message, TeamCell, TeamRow};
use crate::{BatchId, Decision, DocumentPlace, EditId, EditUid, Result, Rules, State};

const HOLDER: &str =
    "coalesce((SELECT name FROM team_members m WHERE m.home = holder), 'a colleague')";
const IS_A_COLLEAGUES: &str = "holder != (SELECT home FROM membership)";
const IN_THE_CELL: &str = "table_name = ?1 AND row_name = ?2 AND column_name = ?3";

/// An edit of any home, as the record has it.
#[derive(Debug)]
pub(crate) struct TeamEdit {
    pub row: TeamRow,
    pub cell: TeamCell,
    pub state: State,
    /// While it is offered, this is its sender.
    pub holder: HomeId,
    pub holder_name: String,
    pub is_offered: bool,
    /// The entry that a claim must name.
    pub head: Option<EntryId>,
    pub offer: Option<EntryId>,
    /// The entry by which it may be on its way to the origin.
    pub sending: Option<EntryId>,
    pub decision: Option<Decision>,
    pub document: Option<DocumentPlace>,
    pub seen_at: Timestamp,
    /// This home's own copy of it.
    pub local: Option<EditId>,
}

pub(crate) struct Rejection {
    pub uid: EditUid,
    pub decision: Decision,
}

impl Reader<'_> {
    pub(crate) fn team_edit(&self, uid: EditUid) -> Result<Option<TeamEdit>> {
        Ok(self.team_edits("uid = ?", [uid])?.pop())
    }

    pub(crate) fn team_edits_under(&self, head: &EntryId) -> Result<Vec<TeamEdit>> {
        self.team_edits("head = ?", [head])
    }

    /// The open edits that have been offered, or that this home has a copy of and may not hold.
    pub(crate) fn handed_edits(&self) -> Result<Vec<TeamEdit>> {
        let has_copy = "EXISTS (SELECT 1 FROM edits e WHERE e.uid = t.uid AND custody = 'away')";
        self.team_edits(
            &format!("{IS_OPEN} AND +head IS NOT NULL AND (offer IS NOT NULL OR {has_copy})"),
            [],
        )
    }

    /// Those that may have changed under this home: it has shared them, or another home speaks for them.
    pub(crate) fn unsettled_edits(&self) -> Result<Vec<TeamEdit>> {
        self.team_edits(
            &format!(
                "NOT is_settled AND (offer IS NOT NULL AND NOT {IS_A_COLLEAGUES}
                 OR EXISTS (SELECT 1 FROM edits e WHERE e.uid = t.uid AND (custody != 'own' OR {IS_A_COLLEAGUES})))"
            ),
            [],
        )
    }

    /// Every home's edits to the cell, whatever their value.
    pub(crate) fn team_edits_in(&self, cell: &CellValue) -> Result<Vec<TeamEdit>> {
        self.team_edits(IN_THE_CELL, params![cell.table, cell.row_name, cell.column])
    }

    pub(crate) fn landed_in_batch(&self, batch: BatchId) -> Result<Vec<TeamEdit>> {
        self.team_edits(
            "state = 'landed' AND uid IN (SELECT uid FROM team_batch_edits WHERE batch = ?)",
            [batch],
        )
    }

    /// The oldest first.
    pub(crate) fn rejections_of(&self, value: &CellValue) -> Result<Vec<Rejection>> {
        let CellValue { table, row_name, column, digest } = value;
        let mut select = self.0.prepare_cached(&format!(
            "SELECT uid, decision FROM team_rejections WHERE {IN_THE_CELL} AND digest = ?4 ORDER BY rowid"
        ))?;
        let rejections = select.query_map(params![table, row_name, column, digest], |row| {
            Ok(Rejection { uid: row.get(0)?, decision: row.get::<_, AsJson<_>>(1)?.0 })
        })?;
        Ok(rejections.collect::<Result<_, _>>()?)
    }

    /// The rows of a table that have an open edit in another home.
    pub(crate) fn colleagues_rows(&self, table: &str) -> Result<Vec<String>> {
        let mut select = self.0.prepare_cached(&format!(
            "SELECT DISTINCT row_name FROM team_edits INDEXED BY open_team_edits
             WHERE table_name = ? AND {IS_OPEN} AND {IS_A_COLLEAGUES}"
        ))?;
        Ok(select.query_map([table], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// The newest of this home's edits that were settled while a colleague had them.
    pub(crate) fn settled_away(&self, limit: u32) -> Result<Vec<EditId>> {
        let mut select = self.0.prepare_cached(&format!(
            "SELECT id FROM edits WHERE custody = 'away' AND NOT {IS_OPEN} ORDER BY id DESC LIMIT ?"
        ))?;
        Ok(select.query_map([limit], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// One for each group and each home that works on it.
    pub(crate) fn team_reviews(&self) -> Result<Vec<GroupReview>> {
        let mut select = self.0.prepare_cached(&format!(
            "SELECT group_name, {HOLDER}, NOT {IS_A_COLLEAGUES}, max(is_announced), sum(NOT is_announced)
             FROM (SELECT group_name, home AS holder, 1 AS is_announced FROM team_reviews UNION ALL
                   SELECT group_name, holder, 0 FROM team_edits INDEXED BY open_team_edits
                   WHERE {IS_OPEN} AND {IS_A_COLLEAGUES})
             GROUP BY group_name, holder"
        ))?;
        let reviews = select.query_map([], |row| {
            let (group, by, is_own, is_announced, open_edits) = row.try_into()?;
            Ok(GroupReview { group, by, is_own, is_announced, open_edits })
        })?;
        Ok(reviews.collect::<Result<_, _>>()?)
    }

    /// The names of the other homes' people, each once.
    pub(crate) fn colleagues(&self) -> Result<Vec<String>> {
        let mut select = self.0.prepare_cached(
            "SELECT DISTINCT name FROM team_members WHERE home != (SELECT home FROM membership) ORDER BY 1 COLLATE NOCASE",
        )?;
        Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    pub(crate) fn member_name(&self, home: &HomeId) -> Result<Option<String>> {
        Ok(self
            .0
            .query_one("SELECT name FROM team_members WHERE home = ?", [home], |row| row.get(0))
            .optional()?)
    }

    /// How many edits colleagues have offered to each name, or to nobody in particular.
    pub(crate) fn offered_counts(&self) -> Result<Vec<(Option<String>, u32)>> {
        let mut select = self.0.prepare_cached(&format!(
            "SELECT (SELECT CAST(body ->> 'to' AS TEXT) FROM team_entries WHERE id = offer), count(*)
             FROM team_edits WHERE is_offered AND {IS_A_COLLEAGUES} GROUP BY offer"
        ))?;
        Ok(select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    pub(crate) fn team_rules(&self) -> Result<Rules> {
        Ok(match self.team_setting("rules")? {
            Some((_, Message::Rules(rules))) => rules,
            _ => Rules::default(),
        })
    }

    /// The home that shared it, and its text.
    pub(crate) fn team_profile(&self) -> Result<Option<(HomeId, String)>> {
        Ok(match self.team_setting("profile")? {
            Some((home, Message::Profile { text })) => Some((home, text)),
            _ => None,
        })
    }

    fn team_setting(&self, kind: &str) -> Result<Option<(HomeId, Message)>> {
        let mut select = self.0.prepare_cached("SELECT entry FROM team_settings WHERE kind = ?")?;
        select
            .query_one([kind], |row| row.get(0))
            .optional()?
            .map_or(Ok(None), |id| self.message(&id))
    }

    /// In the order in which the team first heard of them.
    fn team_edits(&self, condition: &str, values: impl Params) -> Result<Vec<TeamEdit>> {
        let mut select = self.0.prepare_cached(&format!(
            "SELECT origin_row, cell, state, holder, {HOLDER}, is_offered, head, offer, sending, decision,
                    document, seen_at, (SELECT id FROM edits e WHERE e.uid = t.uid)
             FROM team_edits t WHERE {condition} ORDER BY +rowid"
        ))?;
        let edits = select.query_map(values, |row| {
            Ok(TeamEdit {
                row: row.get::<_, AsJson<_>>(0)?.0,
                cell: row.get::<_, AsJson<_>>(1)?.0,
                state: row.get(2)?,
                holder: row.get(3)?,
                holder_name: row.get(4)?,
                is_offered: row.get(5)?,
                head: row.get(6)?,
                offer: row.get(7)?,
                sending: row.get(8)?,
                decision: row.get::<_, Option<AsJson<_>>>(9)?.map(|json| json.0),
                document: row.get::<_, Option<AsJson<_>>>(10)?.map(|json| json.0),
                seen_at: row.get(11)?,
                local: row.get(12)?,
            })
        })?;
        Ok(edits.collect::<Result<_, _>>()?)
    }
}

impl Change<'_> {
    pub(crate) fn mark_settled_but(&self, left: &[EditUid]) -> Result<()> {
        self.run(
            "UPDATE team_edits SET is_settled = 1 WHERE NOT is_settled AND +uid NOT IN (SELECT value FROM json_each(?))",
            [AsJson(left)],
        )
    }
}
