//! The report as Markdown. Scripts read its first sections, whose order is fixed.

mod search;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use super::overview::{Decisions, passing};
use super::{CandidateView, RunReport, metrics_in_words};
use crate::ledger::RunReader;
use crate::run::CheckHistory;
use crate::vocabulary::{AttemptState, Gate, Outcome};
use crate::{HoldOutResult, Result, StopCause};

const MISSING: &str = "none";

struct Page(String);

pub(super) fn render(
    reader: RunReader,
    report: &RunReport,
    candidates: &[CandidateView],
    hold_out: &[HoldOutResult],
) -> Result<String> {
    let mut page = Page(format!("# Run report: {}\n", reader.id));
    if let Some(search) = &report.search {
        page.paragraph(format!("**{}**", search.headline));
        search.caution.iter().for_each(|caution| page.paragraph(caution));
    }
    if let Some(name) = &report.summary.name {
        page.paragraph(format!("Name: {}", text(name)));
    }
    if let Some(basis) = &report.summary.basis {
        page.paragraph(format!(
            "**Local backtests** on {}. They are estimates, and not BRAIN's results.",
            text(&basis.to_string())
        ));
    }
    if report.summary.synthetic {
        page.paragraph(
            "**Synthetic data.** Its results are invented, and say nothing about any market.",
        );
    }
    if let Some(search) = &report.search {
        page.search(search, hold_out);
    }
    page.facts(
        "Frozen contract",
        report.contract.iter().map(|(label, value)| (label, text(value))),
    );
    accounts(&mut page, reader, report, candidates)?;

    let survivors = candidates.iter().filter(|one| one.state.survives());
    let lineage = |one: &CandidateView| {
        [
            code(one.id.as_ref()),
            code(one.parent_candidate_id.as_ref().map_or("ROOT", AsRef::as_ref)),
            code(&one.fingerprint),
        ]
    };
    page.table("Surviving lineage", ["Candidate", "Parent", "Fingerprint"], survivors.map(lineage));
    page.paragraph(
        "A local result only chooses what to look at next. It is no approval by the platform.",
    );

    if let Some(luck) = &report.luck {
        page.paragraph(format!(
            "## The best Sharpe against luck\n\n{}\n\n{}",
            luck.verdict, luck.method
        ));
    }
    families(&mut page, candidates);
    local_origins(&mut page, candidates);
    if report.summary.repairs_without_card > 0 {
        page.paragraph(format!(
            "Repairs skipped because no approved method card fits: {}.",
            report.summary.repairs_without_card
        ));
    }
    let row = |one: &CandidateView| {
        let [sharpe, fitness, turnover] = metrics_in_words(one.headline_metrics(), MISSING);
        let reason = format!(
            "{} {}",
            one.reason_codes.iter().map(|reason| code(reason.into())).collect::<Vec<_>>().join(" "),
            text(&one.fate)
        );
        let mut expression = code(&one.expression);
        if one.basis.is_some() && !one.own_settings.is_empty() {
            expression += &format!(" with {}", text(&one.own_settings));
        }
        [
            one.number.to_string(),
            expression,
            sharpe,
            fitness,
            turnover,
            one.state.to_string(),
            reason,
        ]
    };
    page.table(
        "Candidates",
        ["No.", "Expression", "Sharpe", "Fitness", "Turnover", "State", "Reason"],
        candidates.iter().map(row),
    );
    Ok(page.0)
}

/// From the reconciliation to the stop boundary.
fn accounts(
    page: &mut Page,
    reader: RunReader,
    report: &RunReport,
    candidates: &[CandidateView],
) -> Result<()> {
    let (decisions, usage, limits) =
        (Decisions::all(reader)?, reader.usage()?, reader.get()?.contract.policies.limits);
    let attempts: Vec<(AttemptState, u32)> = reader.tally("simulation_attempts", "state")?;
    let ended = |states: &[AttemptState]| {
        attempts.iter().filter(|(state, _)| states.contains(state)).map(|(_, n)| n).sum()
    };
    let (summary, duplicates) =
        (&report.summary, decisions.count(Gate::G2Deduplication, Outcome::Reused));
    page.facts(
        "Reconciliation",
        [
            ("Proposals", duplicates + summary.distinct_candidates),
            ("Duplicates", duplicates),
            ("Distinct candidates", summary.distinct_candidates),
            ("Structural passes", decisions.count(Gate::G1StructuralValidity, Outcome::Pass)),
            ("Structural failures", decisions.count(Gate::G1StructuralValidity, Outcome::Fail)),
            ("Simulation attempts", usage.attempts),
            ("Completed results", ended(&[AttemptState::Completed])),
            (
                "Infrastructure failures",
                ended(&[
                    AttemptState::RetryableError,
                    AttemptState::TerminalError,
                    AttemptState::Cancelled,
                ]),
            ),
            ("Unresolved attempts", ended(&[AttemptState::Pending])),
            ("Decisions", decisions.total()),
        ]
        .into_iter()
        .chain(
            (summary.reused > 0).then_some(("Completed results that are reused", summary.reused)),
        ),
    );
    page.facts("Candidate states", tally(candidates.iter().map(|one| one.state)));
    for (heading, table, column) in [
        ("Deterministic gate outcomes", "decisions", "outcome"),
        ("Repair actions", "lineage_edges", "changed_dimension"),
    ] {
        page.facts(
            heading,
            reader
                .tally::<String>(table, column)?
                .into_iter()
                .map(|(name, count)| (text(&name), count)),
        );
    }
    let checked = CheckHistory::all(reader)?;
    let current = checked.values().flat_map(CheckHistory::checks);
    page.facts("Platform checks", tally(current.map(|check| check.status)));
    let sql = "SELECT coalesce(sum(total_tokens), 0) FROM llm_requests WHERE run_id = ?";
    let tokens: i64 = reader.db.query_one(sql, [reader.id], |row| row.get(0))?;
    let by_status = reader
        .tally::<String>("llm_requests", "status")?
        .into_iter()
        .map(|(status, count)| (status, count.into()));
    page.facts(
        "LLM ledger",
        [("Requests".into(), usage.llm_requests.into()), ("Tokens".into(), tokens)]
            .into_iter()
            .chain(by_status),
    );
    page.facts(
        "Unused limits",
        [
            ("Distinct candidates", usage.room(&limits)),
            (
                "Simulation result rows",
                limits.maximum_simulation_result_rows.get().saturating_sub(usage.attempts),
            ),
            ("LLM requests", limits.maximum_llm_requests.saturating_sub(usage.llm_requests)),
            (
                "Wall-clock seconds",
                limits.maximum_wall_clock_seconds.get().saturating_sub(usage.seconds as u32),
            ),
        ],
    );
    page.facts(
        "Stop boundary",
        [
            ("Status", summary.status.to_string()),
            ("Stop reason", text(summary.stop_reason.as_ref().map_or("NONE", StopCause::as_str))),
            ("Automatic submission", "unavailable".into()),
            ("Confirmed live all-pass decisions", passing(reader)?.to_string()),
        ],
    );
    summary.stop_code.iter().for_each(|reason| page.paragraph(reason.in_words()));
    Ok(())
}

/// How often each name occurs, in the order of the names.
fn tally(names: impl Iterator<Item = impl Display>) -> BTreeMap<String, u32> {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(text(&name.to_string())).or_default() += 1);
    counts
}

fn families(page: &mut Page, candidates: &[CandidateView]) {
    let by_id: HashMap<_, _> = candidates.iter().map(|one| (&one.id, one)).collect();
    let pairs = candidates.iter().filter_map(|child| {
        Some((child.number, (child, by_id.get(child.parent_candidate_id.as_ref()?)?)))
    });
    let rows: BTreeMap<_, _> = pairs.collect();
    let row = |(child, parent): (&CandidateView, &&CandidateView)| {
        let [before, after] =
            [*parent, child].map(|one| metrics_in_words(one.headline_metrics(), MISSING));
        let [sharpe, fitness, turnover] =
            [0, 1, 2].map(|at| format!("{} → {}", before[at], after[at]));
        [
            child.number.to_string(),
            parent.number.to_string(),
            text(child.changed_dimension.as_deref().unwrap_or_default()),
            sharpe,
            fitness,
            turnover,
        ]
    };
    if !rows.is_empty() {
        page.table(
            "Children against their parents",
            ["Child", "Parent", "Changed", "Sharpe", "Fitness", "Turnover"],
            rows.into_values().map(row),
        );
    }
}

fn local_origins(page: &mut Page, candidates: &[CandidateView]) {
    let row = |one: &CandidateView| {
        let origin = one.local_origin.as_ref()?;
        Some([
            one.number.to_string(),
            number(one.sharpe()),
            number(origin.sharpe),
            format!("No. {} of {}", origin.number, code(origin.run_id.as_ref())),
            text(&origin.basis.to_string()),
        ])
    };
    let mut rows = candidates.iter().filter_map(row).peekable();
    if rows.peek().is_some() {
        let header = ["No.", "Sharpe here", "Local Sharpe", "Local candidate", "Local prices"];
        page.table("Chosen for their local results", header, rows);
    }
}

impl Page {
    fn paragraph(&mut self, markdown: impl Display) {
        self.0 += &format!("\n{markdown}\n");
    }

    fn facts(
        &mut self,
        heading: &str,
        facts: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) {
        self.section(
            heading,
            "",
            facts.into_iter().map(|(label, value)| format!("- {label}: {value}")),
        );
    }

    fn table<const N: usize>(
        &mut self,
        heading: &str,
        header: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
    ) {
        let header = format!("| {} |\n{}|\n", header.join(" | "), "|---".repeat(N));
        self.section(heading, &header, rows.map(|cells| format!("| {} |", cells.join(" | "))));
    }

    fn section(&mut self, heading: &str, header: &str, lines: impl Iterator<Item = String>) {
        let body = lines.collect::<Vec<_>>().join("\n");
        self.paragraph(format!(
            "## {heading}\n\n{}",
            if body.is_empty() { "None.".into() } else { header.to_owned() + &body }
        ));
    }
}

fn number(metric: Option<f64>) -> String {
    metric.map_or(MISSING.into(), |metric| format!("{metric:.2}"))
}

/// Someone's words, which must not become markup. An underscore inside a word cannot.
fn text(words: &str) -> String {
    let chars: Vec<char> = one_line(words).chars().collect();
    let is_in_word = |at: usize| {
        at > 0
            && chars[at - 1].is_alphanumeric()
            && chars.get(at + 1).is_some_and(|c| c.is_alphanumeric())
    };
    let escaped = chars.iter().enumerate().flat_map(|(at, &c)| {
        let is_markup = r"\`*[]<>|&#~$".contains(c) || (c == '_' && !is_in_word(at));
        is_markup.then_some('\\').into_iter().chain([c])
    });
    escaped.collect()
}

/// A code span for a table's cell. What a span cannot hold safely is escaped as text.
fn code(source: &str) -> String {
    match source.contains(['`', '\\']) || source.trim().is_empty() {
        true => text(source),
        false => format!("`{}`", one_line(source).replace('|', r"\|")),
    }
}

/// Line breaks stay visible, since one may end a comment.
fn one_line(text: &str) -> String {
    text.trim()
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ↵ ")
        .replace(char::is_control, " ")
}
