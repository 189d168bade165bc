//! `alpha-lab prices`.

use std::path::PathBuf;

use alpha_app::prices::{
    Choices, DateOrder, DecimalSign, HoldOut, Merge, PriceSet, Progress, Role, Saved, TableKind,
    Version,
};
use alpha_app::{Desk, PriceImport, PriceOrigin, Problem};
use jiff::civil::Date;
use serde_json::{Value, json};
use strum::VariantNames;

use crate::options::one_of;
use crate::progress;
use crate::reviewer::Reviewer;
use crate::terminal::Report;
use crate::terminal::words::{count, local_time};

const EXAMPLES_SHOWN: usize = 8;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Import daily prices as a new set, or as a new version of a set
    Import(Box<ImportArgs>),
    /// List the price sets and their versions
    List,
    /// Add a set of synthetic prices to try things on
    Sample,
    /// Change which days of a set are sealed; this is recorded as an opening of its hold-out
    Seal {
        /// The price set's name
        name: String,
        /// The last day that is not sealed
        #[arg(long, value_name = "DATE", required_unless_present = "none")]
        after: Option<Date>,
        /// Leave every day unsealed
        #[arg(long, conflicts_with = "after")]
        none: bool,
        #[command(flatten)]
        reviewer: Reviewer,
    },
    /// Stop offering a set for new work; its trials stay counted, and its results can be verified
    Hide {
        /// The price set
        name: String,
        /// Offer the set again
        #[arg(long)]
        undo: bool,
    },
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("sources").required(true).multiple(true))]
pub(super) struct ImportArgs {
    /// The price set's name
    name: String,
    /// CSV, .xlsx or Parquet files, or folders of them
    #[arg(group = "sources")]
    paths: Vec<PathBuf>,
    /// Import from this table or view of the replica
    #[arg(long, group = "sources", value_name = "NAME")]
    table: Vec<String>,
    /// Import the rows that this SELECT finds in the replica
    #[arg(long, group = "sources", value_name = "SQL")]
    query: Vec<String>,
    /// A file with each symbol's sector, industry or other groups
    #[arg(long, group = "sources", value_name = "FILE")]
    groups: Vec<PathBuf>,
    /// A file that says when each symbol may be held
    #[arg(long, group = "sources", value_name = "FILE")]
    membership: Vec<PathBuf>,
    /// A file of company accounts
    #[arg(long, group = "sources", value_name = "FILE")]
    accounts: Vec<PathBuf>,
    /// The share of the days to seal at the end [default: 0.2, or the set's own seal]
    #[arg(long, value_name = "SHARE")]
    hold_out: Option<HoldOut>,
    /// What a column holds, such as Kurs=close; it may be repeated
    #[arg(long, value_name = "HEADER=ROLE", value_parser = mapping)]
    column: Vec<(String, Role)>,
    /// Read a file that has one column for each symbol, and whose cells hold this field
    #[arg(long, value_name = "FIELD", value_parser = one_of::<Role>())]
    wide: Option<Role>,
    /// How to read a date such as 01/02/2020, in a file that does not show it
    #[arg(long, value_name = "ORDER", value_parser = one_of::<DateOrder>())]
    dates: Option<DateOrder>,
    /// How to read a number such as 1.234, in a file that does not show it
    #[arg(long, value_name = "SIGN", value_parser = one_of::<DecimalSign>())]
    decimal: Option<DecimalSign>,
    /// Keep the prices that the set has [default for files that bring only newer days]
    #[arg(long)]
    add: bool,
    /// Drop the prices that the set has [default for other files]
    #[arg(long, conflicts_with = "add")]
    replace: bool,
    #[command(flatten)]
    reviewer: Reviewer,
}

impl Command {
    pub(super) fn run(self, desk: Desk) -> Result<Report, Problem> {
        let prices = desk.lab().prices();
        match self {
            Self::Import(args) => imported(&args.run(desk)?),
            Self::Sample => imported(&prices.add_sample()?),
            Self::List => listed(&prices.list()?),
            Self::Seal { name, after, reviewer, .. } => {
                let set = prices.move_seal(&name, after, reviewer.person(&desk)?.name())?;
                Report::saying(set_json(&set), heading(&set))
            }
            Self::Hide { name, undo } => {
                let set = prices.set_hidden(&name, !undo)?;
                Report::saying(set_json(&set), heading(&set))
            }
        }
    }
}

impl ImportArgs {
    fn run(self, desk: Desk) -> Result<Saved, Problem> {
        let files = |paths: Vec<PathBuf>, kind| {
            paths.into_iter().map(move |path| (PriceOrigin::Path(path), kind))
        };
        let origins = files(self.paths, None)
            .chain(self.table.into_iter().map(|name| (PriceOrigin::Table(name), None)))
            .chain(self.query.into_iter().map(|sql| (PriceOrigin::Query(sql), None)))
            .chain(files(self.groups, Some(TableKind::Groups)))
            .chain(files(self.membership, Some(TableKind::Membership)))
            .chain(files(self.accounts, Some(TableKind::Accounts)));
        let choices = Choices {
            dates: self.dates,
            decimal: self.decimal,
            columns: self.column.into_iter().collect(),
            wide: self.wide.map(|_| true),
            wide_field: self.wide,
            merge: self.add.then_some(Merge::Add).or(self.replace.then_some(Merge::Replace)),
        };
        let import = PriceImport {
            name: self.name,
            origins: origins.collect(),
            choices,
            hold_out: self.hold_out,
        };
        // A name is needed only if the seal moves, so the lack of one stops no import.
        let by =
            self.reviewer.person(&desk).map(|person| person.name().to_owned()).unwrap_or_default();
        progress::spinning(move |spinner, cancel| {
            let show = |Progress { stage, percent }| {
                spinner.set_message(
                    percent.map_or_else(|| stage.to_string(), |done| format!("{stage}: {done}%")),
                );
            };
            desk.import_prices(&import, &by, &show, cancel).map_err(|obstacle| obstacle.problem)
        })
    }
}

fn imported(Saved { set, is_new }: &Saved) -> Result<Report, Problem> {
    let version = set.newest();
    let mut report = Report::new(version_json(version))?;
    report.add("name", json!(set.name));
    report.add("new_version", json!(is_new));
    report.add("synthetic", json!(set.synthetic));
    report.add("sealed_after", json!(set.seal));
    report.line(heading(set));
    report.line(format!(
        "{} {}",
        if *is_new { "New version" } else { "Unchanged version" },
        size(version)
    ));
    report.line(format!("Fields: {}", Vec::from_iter(version.fields()).join(", ")));
    report.line(format!("Groups: {}", Vec::from_iter(version.schema().groups()).join(", ")));
    for warning in &version.warnings {
        report.line(format!("warning: {}", warning.message));
        for example in warning.examples.iter().take(EXAMPLES_SHOWN) {
            report.line(format!("    {example}"));
        }
    }
    Ok(report)
}

fn listed(sets: &[PriceSet]) -> Result<Report, Problem> {
    let mut report = Report::new(Vec::from_iter(sets.iter().map(set_json)))?;
    for set in sets {
        report.line(heading(set));
        for version in set.versions.iter().rev() {
            report.line(format!("    {}  {}", local_time(version.imported_at), size(version)));
        }
    }
    if sets.is_empty() {
        report.remark(
            "There are no prices yet. Try `alpha-lab prices import` or `alpha-lab prices sample`",
        );
    }
    Ok(report)
}

fn heading(set: &PriceSet) -> String {
    let seal = set.seal.map_or_else(|| "no hold-out".into(), |seal| format!("sealed after {seal}"));
    let synthetic = if set.synthetic { " (synthetic)" } else { "" };
    let hidden = if set.hidden { " (hidden)" } else { "" };
    format!("{}{synthetic}{hidden}: {seal}, {}", set.name, count(set.openings.len(), "opening"))
}

fn size(version: &Version) -> String {
    let Version { id, symbols, days, first_day, last_day, .. } = version;
    let (symbols, days) = (count(symbols, "symbol"), count(days, "day"));
    format!("{}: {symbols}, {days} from {first_day} to {last_day}", id.short())
}

fn set_json(set: &PriceSet) -> Value {
    json!({
        "name": set.name,
        "synthetic": set.synthetic,
        "hidden": set.hidden,
        "sealed_after": set.seal,
        "openings": set.openings,
        "versions": Vec::from_iter(set.versions.iter().map(version_json)),
    })
}

fn version_json(version: &Version) -> Value {
    json!({
        "version": version.id,
        "imported_at": version.imported_at,
        "source": version.source,
        "symbols": version.symbols,
        "days": version.days,
        "first_day": version.first_day,
        "last_day": version.last_day,
        "fields": Vec::from_iter(version.fields()),
        "groups": Vec::from_iter(version.schema().groups()),
        "warnings": version.warnings,
    })
}

fn mapping(typed: &str) -> Result<(String, Role), String> {
    let parsed = typed.rsplit_once('=').and_then(|(header, role)| {
        Some((header.to_owned(), role.trim().to_lowercase().replace('_', "-").parse().ok()?))
    });
    parsed.ok_or_else(|| {
        format!("write HEADER=ROLE, where ROLE is one of {}", Role::VARIANTS.join(", "))
    })
}
