//! `alpha-lab corpus` and `alpha-lab cards`.

use std::path::PathBuf;

use alpha_app::research::{
    CardChoice, CardId, CardQuery, CardStatus, DataType, Lab, SourceId, SourceType,
};
use alpha_app::{Desk, Problem};

use crate::options::one_of;
use crate::reviewer::Reviewer;
use crate::terminal::Report;

const DECIDED: [&str; 4] = ["card_id", "reviewer", "status", "version"];

#[derive(clap::Subcommand)]
pub(super) enum CorpusCommand {
    /// Record each Markdown file's hashes and headings, but not its text
    Inventory {
        /// The folder of notes
        dir: PathBuf,
        /// What kind of source the notes are
        #[arg(long, default_value = "unverified", ignore_case = true, value_parser = one_of::<SourceType>())]
        source_type: SourceType,
    },
    /// Draft a card from each method-card block in one file
    Extract {
        /// The file's ID, as `corpus inventory` prints it
        source_id: SourceId,
    },
}

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// List every version of every card
    List {
        /// List only the cards with this status
        #[arg(long, ignore_case = true, value_parser = one_of::<CardStatus>())]
        status: Option<CardStatus>,
    },
    /// Approve a card's highest version, which then cannot change
    Approve {
        #[command(flatten)]
        card: Choice,
        /// Your name, which is recorded with the approval
        #[arg(long, value_name = "NAME")]
        reviewer: String,
    },
    /// Take a card's approved versions out of use
    Retire {
        #[command(flatten)]
        card: Choice,
        #[command(flatten)]
        reviewer: Reviewer,
    },
    /// Find the five approved cards that fit best
    Search {
        /// The words to look for
        #[arg(default_value = "")]
        query: String,
        /// The type of data that the cards must apply to
        #[arg(long, default_value = "MATRIX", ignore_case = true, value_parser = one_of::<DataType>())]
        data_type: DataType,
        /// A failure that the cards should help with, such as HIGH_TURNOVER; it may be repeated
        #[arg(long, value_name = "CODE")]
        failure_code: Vec<String>,
    },
    /// Add the cards that come with Alpha Desk, as drafts
    Starters,
    /// Copy the cards of the Python tool's ledger, which is not changed
    Import {
        /// The Python tool's ledger
        #[arg(long, value_name = "OLD.db")]
        from: PathBuf,
    },
}

#[derive(clap::Args)]
pub(super) struct Choice {
    /// The card's ID, as `cards list` shows it
    card_id: CardId,
    /// Choose only this version of the card
    #[arg(long)]
    version: Option<String>,
}

impl CorpusCommand {
    pub(super) fn run(self, lab: &Lab) -> Result<Report, Problem> {
        match self {
            Self::Extract { source_id } => Report::in_one_line(lab.corpus().extract(&source_id)?),
            Self::Inventory { dir, source_type } => {
                let inventory = lab.corpus().inventory(&dir, source_type)?;
                let mut report =
                    Report::of_keys(&inventory, &["excluded", "inventoried", "source_ids"])?;
                for source in &inventory.sources {
                    let cards = (source.card_fences > 0)
                        .then(|| format!("holds cards, and is {}", source.source_id));
                    let excluded =
                        source.exclusions.first().map(|why| format!("is excluded: {why}"));
                    excluded
                        .or(cards)
                        .inspect(|news| report.remark(format!("{} {news}", source.relative_path)));
                }
                inventory.skipped.iter().for_each(|why| report.remark(format!("Skipped: {why}")));
                Ok(report)
            }
        }
    }
}

impl Command {
    pub(super) fn run(self, desk: &Desk, lab: &Lab) -> Result<Report, Problem> {
        match self {
            Self::List { status } => {
                Report::of_keys(lab.cards().list(status)?, &[&DECIDED[..], &["title"]].concat())
            }
            Self::Approve { card, reviewer } => {
                Report::of_keys(lab.cards().approve(&card.into(), &reviewer)?, &DECIDED)
            }
            Self::Retire { card, reviewer } => {
                let mut retired =
                    lab.cards().retire(&card.into(), reviewer.person(desk)?.name())?;
                let mut report =
                    Report::of_keys(retired.pop(), &[&DECIDED[..], &["retired_by"]].concat())?;
                retired.iter().for_each(|card| {
                    report.remark(format!("Version {} is retired too", card.content.version))
                });
                Ok(report)
            }
            Self::Search { query, data_type, failure_code } => {
                let hits = lab.cards().search(&CardQuery {
                    text: query,
                    data_type,
                    failure_codes: failure_code,
                })?;
                Report::of_keys(hits, &["card_id", "score", "title", "version"])
            }
            Self::Starters => Report::in_one_line(lab.cards().add_starters()?),
            Self::Import { from } => {
                let imported = lab.cards().import(&from)?;
                let mut report = Report::in_one_line(&imported)?;
                imported.notes.iter().for_each(|note| report.remark(note));
                Ok(report)
            }
        }
    }
}

impl From<Choice> for CardChoice {
    fn from(Choice { card_id, version }: Choice) -> Self {
        Self { card_id, version, digest: None }
    }
}
