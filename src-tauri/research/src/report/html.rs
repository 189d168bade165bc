//! The report as one HTML file, which holds no script and fetches nothing.

use pulldown_cmark::{Event, Options, Parser};

use super::chart::search::of_finalists;
use super::chart::{Chart, Dot, Label, Line};
use super::{CandidateView, RunReport};
use crate::StopCause;

const MOST_SURVIVORS: usize = 20;

pub(super) fn render(report: &RunReport, candidates: &[CandidateView], markdown: &str) -> String {
    let summary = &report.summary;
    let (title, details) = split_before(markdown, "\n## ");
    let why = summary.stop_reason.as_ref().map(StopCause::in_words).unwrap_or_default();
    let lead =
        escaped(&format!("{} on {}, {}. {why}", summary.status, summary.dataset, summary.cell));
    let most = report.funnel.first().map_or(1, |(_, count)| *count);
    let stage = |(name, count): &(&str, u32)| {
        format!(
            r#"<tr><th>{name}</th><td>{count}</td><td><meter max="{most}" value="{count}"></meter></td></tr>"#
        )
    };
    let body = match &report.search {
        // Its verdict is with the title, and its finalists are the first of the details.
        Some(search) => {
            let (findings, record) = split_before(details, "\n## Frozen contract");
            let (finalists, reasons) = split_before(findings, "\n## How it was judged");
            format!(
                "{}{}{}<details><summary>The full record of the run</summary>{}</details>",
                of_markdown(finalists),
                charts(report.charts.iter().chain(&of_finalists(search))),
                of_markdown(reasons),
                of_markdown(record),
            )
        }
        None => format!(
            r#"<p class="lead">{lead}</p>
<h2>Survivors: {count}</h2>{survivors}
<h2>Funnel</h2><table class="funnel">{funnel}</table>
{charts}
{details}"#,
            count = summary.survivors,
            survivors = survivors(candidates),
            funnel = report.funnel.iter().map(stage).collect::<String>(),
            charts = charts(&report.charts),
            details = of_markdown(details),
        ),
    };
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>Run report: {id}</title>
<style>{style}</style>
{title}{body}</html>
"#,
        id = summary.run_id,
        style = include_str!("report.css"),
        title = of_markdown(title),
    )
}

/// Nobody's own words can pass for a heading, since the Markdown keeps them to one line.
fn split_before<'a>(markdown: &'a str, heading: &str) -> (&'a str, &'a str) {
    markdown.split_at(markdown.find(heading).unwrap_or(markdown.len()))
}

/// The best of them. All are in the table of candidates.
fn survivors(candidates: &[CandidateView]) -> String {
    let mut best: Vec<_> = candidates
        .iter()
        .filter(|one| one.state.survives())
        .filter_map(|one| Some((one.sharpe()?, one)))
        .collect();
    best.sort_by(|a, b| b.0.total_cmp(&a.0));
    let item = |(sharpe, one): &(f64, &CandidateView)| {
        let settings = match one.basis.is_some() && !one.own_settings.is_empty() {
            true => escaped(&format!(" with {}", one.own_settings)),
            false => String::new(),
        };
        format!("<li>Sharpe {sharpe:.2}: <code>{}</code>{settings}</li>", escaped(&one.expression))
    };
    format!("<ol>{}</ol>", best.iter().take(MOST_SURVIVORS).map(item).collect::<String>())
}

fn charts<'a>(charts: impl IntoIterator<Item = &'a Chart>) -> String {
    format!(r#"<div class="charts">{}</div>"#, charts.into_iter().map(figure).collect::<String>())
}

fn figure(Chart { title, legend, size: (width, height), lines, dots, labels }: &Chart) -> String {
    let lines = lines
        .iter()
        .map(|Line { role, points }| format!(r#"<polyline class="{role}" points="{points}"/>"#));
    let dots = dots.iter().map(|Dot { at: (x, y), survives, title, .. }| {
        format!(r#"<circle data-survives="{survives}" cx="{x}" cy="{y}" r="3"><title>{}</title></circle>"#, escaped(title))
    });
    let labels = labels.iter().map(|Label { text, at: (x, y), anchor, upright }| {
        format!(r#"<text transform="translate({x} {y}) rotate({})" text-anchor="{anchor}">{text}</text>"#, if *upright { -90 } else { 0 })
    });
    let marks: String = lines.chain(dots).chain(labels).collect();
    format!(
        r#"<figure><figcaption>{title} <small>{legend}</small></figcaption><svg role="img" aria-label="{title}" viewBox="0 0 {width} {height}">{marks}</svg></figure>"#
    )
}

fn of_markdown(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(raw) | Event::InlineHtml(raw) => Event::Text(raw),
        other => other,
    });
    html_of(events)
}

/// For the body of an element, not for an attribute.
fn escaped(text: &str) -> String {
    html_of([Event::Text(text.into())].into_iter())
}

fn html_of<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
