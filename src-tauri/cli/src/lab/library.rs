//! `alpha-lab library`.

use alpha_app::Problem;
use alpha_app::research::{
    Lab, LibraryColumn, LibraryEntry, LibraryQuery, ResultsFrom, RowRange, RunId, metrics_in_words,
};

use crate::options::one_of;
use crate::terminal::Report;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// List what has been tried, the best Sharpe first
    List(List),
    /// Star an expression
    Star {
        /// The expression, exactly as `library list` shows it
        #[arg(allow_hyphen_values = true)]
        expression: String,
        /// Take its star away
        #[arg(long)]
        remove: bool,
    },
    /// Keep a note with an expression
    Note {
        /// The expression, exactly as `library list` shows it
        #[arg(allow_hyphen_values = true)]
        expression: String,
        /// The note; an empty one removes it
        #[arg(allow_hyphen_values = true)]
        note: String,
    },
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct List {
    /// List only those whose expression or note contains this text
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    text: String,
    /// List only those that use this field; it may be repeated
    #[arg(long, value_name = "NAME")]
    field: Vec<String>,
    /// List only those that use this operator; it may be repeated
    #[arg(long, value_name = "NAME")]
    operator: Vec<String>,
    /// List only those with at least this Sharpe
    #[arg(long, value_name = "NUMBER")]
    min_sharpe: Option<f64>,
    /// List only those with at least this fitness
    #[arg(long, value_name = "NUMBER")]
    min_fitness: Option<f64>,
    /// List only those with at most this turnover, such as 0.3 for 30%
    #[arg(long, value_name = "NUMBER")]
    max_turnover: Option<f64>,
    /// List only what this run or search tried
    #[arg(long, value_name = "RUN_ID")]
    run: Option<RunId>,
    /// List only the results that came from this source
    #[arg(long, ignore_case = true, value_parser = one_of::<ResultsFrom>())]
    results: Option<ResultsFrom>,
    /// List only those with a star
    #[arg(long)]
    starred: bool,
    /// What to sort by
    #[arg(long, default_value = "sharpe", ignore_case = true, value_parser = one_of::<LibraryColumn>())]
    sort: LibraryColumn,
    /// Put the lowest or the oldest first
    #[arg(long)]
    ascending: bool,
    /// How many to skip
    #[arg(long, default_value_t = 0)]
    offset: u32,
    /// The most to list, up to 1000
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=1000))]
    limit: u32,
}

impl Command {
    pub(super) fn run(self, lab: &Lab) -> Result<Report, Problem> {
        match self {
            Self::List(args) => args.run(lab),
            Self::Star { expression, remove } => Report::saying(
                lab.library().star(&expression, !remove)?,
                if remove { "The expression is not starred" } else { "The expression is starred" },
            ),
            Self::Note { expression, note } => {
                let kept = lab.library().note(&expression, &note)?;
                Report::saying(
                    &kept,
                    if kept.note.is_empty() {
                        "The expression has no note"
                    } else {
                        "The note is saved"
                    },
                )
            }
        }
    }
}

impl List {
    fn run(self, lab: &Lab) -> Result<Report, Problem> {
        let query = LibraryQuery {
            text: self.text,
            fields: self.field.join(","),
            operators: self.operator.join(","),
            least_sharpe: self.min_sharpe,
            least_fitness: self.min_fitness,
            most_turnover: self.max_turnover,
            run: self.run,
            results: self.results,
            starred: self.starred,
            by: self.sort,
            descending: !self.ascending,
        };
        let page =
            lab.library().page(&query, RowRange { offset: self.offset, limit: self.limit })?;
        let mut report = Report::new(&page)?;
        report.line("  Sharpe  Fitness  Turnover  Expression");
        for entry in &page.rows {
            let [sharpe, fitness, turnover] =
                metrics_in_words([entry.sharpe, entry.fitness, entry.turnover], "-");
            let (star, expression) =
                (if entry.note.starred { '*' } else { ' ' }, &entry.expression);
            report.line(format!("{star} {sharpe:>6}  {fitness:>7}  {turnover:>8}  {expression}"));
            for line in [entry.settings_in_words.main(), source(entry), entry.note.note.clone()]
                .iter()
                .filter(|it| !it.is_empty())
            {
                report.line(format!("{:29}{line}", ""));
            }
        }
        report.remark(format!("{} of {}", page.rows.len(), page.total));
        Ok(report)
    }
}

fn source(entry: &LibraryEntry) -> String {
    let results = match entry.results {
        ResultsFrom::Brain => "BRAIN",
        ResultsFrom::Local => "Local",
        ResultsFrom::Replay => "Replayed",
    };
    let synthetic = if entry.synthetic { ", synthetic" } else { "" };
    let reused = if entry.reused_from.is_some() { ", reused" } else { "" };
    let LibraryEntry { data, place, at, .. } = entry;
    format!("{results}{synthetic}{reused}: {data}. {place}, {}", at.strftime("%Y-%m-%d"))
}
