//! A person's choice of what may be edited, which is kept in the team's file.

mod choices;
mod concerns;
mod file;
mod form;
mod list;
mod profile_toml;

use std::sync::Arc;

use alpha_replica::read::{Snapshot, Table};

pub use self::choices::TableChoices;
pub use self::concerns::Concern;
use self::file::ProfileFile;
pub use self::file::ProfileVersion;
pub use self::form::TableForm;
pub use self::list::TableList;
use self::profile_toml::ProfileToml;
use crate::profile::{ColumnProfile, Profile, TableProfile};
use crate::profile_draft::ProfileDraft;
use crate::{Person, Result, Review, ReviewError};

/// Each change fails with `ProfileChanged` unless the file is as it was `seen`, and with
/// `BadProfile` while it has a mistake.
#[derive(Clone, Copy)]
pub struct TableSettings<'a> {
    pub(crate) review: &'a Review,
}

/// One table, with all that its form is made from.
struct Subject<'a> {
    snapshot: Snapshot,
    table: Arc<Table>,
    draft: Arc<ProfileDraft>,
    file: ProfileFile,
    built_in: &'a Profile,
}

impl<'a> TableSettings<'a> {
    pub fn list(self) -> Result<TableList> {
        TableList::of(self.review, &self.file()?)
    }

    /// The choices that are in force, and a draft of those that have not been made.
    pub fn form(self, table: &str) -> Result<TableForm> {
        TableForm::of(&self.subject(table)?)
    }

    /// What a person should know before these are saved.
    pub fn check(self, choices: &TableChoices) -> Result<Vec<Concern>> {
        let subject = self.subject(&choices.table)?;
        let obstacles = concerns::obstacles(&subject, choices);
        if !obstacles.is_empty() {
            return Ok(obstacles);
        }
        concerns::warnings(&subject, &choices.written(&subject)?.parsed()?)
    }

    pub fn save(self, by: &Person, choices: &TableChoices, seen: &ProfileVersion) -> Result<()> {
        let subject = self.subject(&choices.table)?;
        subject.file.require(seen)?;
        if let Some(obstacle) = concerns::obstacles(&subject, choices).into_iter().next() {
            return Err(ReviewError::BadChoices(obstacle.message));
        }
        concerns::require_sound_key(&subject, choices)?;
        subject.file.replace(by, &choices.written(&subject)?)
    }

    /// Edits that have been made already are kept, and can still be decided and published.
    pub fn turn_off(self, by: &Person, table: &str, seen: &ProfileVersion) -> Result<()> {
        if self.review.profile.built_in().table(table).is_none() {
            return self.reset(by, table, seen);
        }
        // Only a table of its name hides a built-in one.
        let subject = self.subject(table)?;
        subject.file.require(seen)?;
        let mut choices = TableChoices::in_force(&subject);
        choices.rows.new_rows = false;
        choices.columns.iter_mut().for_each(|column| column.editable = false);
        subject.file.replace(by, &choices.written(&subject)?)
    }

    /// Takes the table out of the team's file, so that a built-in one of its name applies again.
    pub fn reset(self, by: &Person, table: &str, seen: &ProfileVersion) -> Result<()> {
        let file = self.file()?;
        file.require(seen)?;
        let mut toml = ProfileToml::parse(&file.text)?;
        toml.remove_table(table);
        file.replace(by, &toml)
    }

    fn file(self) -> Result<ProfileFile> {
        ProfileFile::read(&self.review.settings.profile)
    }

    fn subject(self, name: &str) -> Result<Subject<'a>> {
        let (file, snapshot) = (self.file()?, self.review.replica.read()?);
        let table = snapshot.table(name)?;
        if let Some(reason) = list::reason_against(&snapshot, &table.name)? {
            return Err(ReviewError::BadChoices(format!("{}: {reason}", table.name)));
        }
        let draft = self
            .review
            .memo
            .get(&snapshot, &[&table.name], || ProfileDraft::of(&snapshot, &table))?;
        Ok(Subject { snapshot, table, draft, file, built_in: self.review.profile.built_in() })
    }
}

impl Subject<'_> {
    fn built_in_table(&self) -> Option<&TableProfile> {
        self.built_in.table(&self.table.name).map(|table| &**table)
    }

    fn in_force(&self) -> Option<&TableProfile> {
        self.file.profile.table(&self.table.name).map(|table| &**table).or(self.built_in_table())
    }

    /// A column's profile, which is the built-in one while the team's table does not list it.
    fn known_column(&self, name: &str) -> Option<&ColumnProfile> {
        self.in_force().into_iter().chain(self.built_in_table()).find_map(|one| one.column(name))
    }

    /// Whether the database numbers new rows, when these columns are the key.
    fn assigns(&self, key: &[String]) -> bool {
        self.table.assigns_keys && key == self.table.primary_key
    }
}
