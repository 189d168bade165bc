//! The charts, laid out once for the window and the HTML export alike. Positions are in an SVG
//! view box, with y downwards.

pub(super) mod search;

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::luck::Luck;
use super::scores::Score;
use crate::adapter::Pnl;
use crate::ledger::RunReader;
use crate::policy::Routing;
use crate::{CandidateId, Result};

pub(super) const SIZE: (f64, f64) = (480.0, 290.0);
const LEFT: f64 = 46.0;
const RIGHT: f64 = 468.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 248.0;
/// Up to this many points, each has a dot.
const MOST_UNTHINNED: usize = 1000;
/// The side of the squares that more are thinned by. It bounds a chart at 1,700 dots.
const SQUARE: f64 = 8.0;

type Point = (f64, f64);

#[derive(Debug, Serialize, specta::Type)]
pub struct Chart {
    pub title: &'static str,
    pub legend: String,
    pub size: Point,
    pub lines: Vec<Line>,
    pub dots: Vec<Dot>,
    pub labels: Vec<Label>,
}

#[derive(Debug, Serialize, specta::Type)]
#[serde(rename = "ChartLine")]
pub struct Line {
    pub role: LineRole,
    /// As a polyline takes them.
    pub points: String,
}

#[derive(Debug, Serialize, specta::Type)]
#[serde(rename = "ChartDot")]
pub struct Dot {
    pub candidate_id: CandidateId,
    pub at: Point,
    pub survives: bool,
    pub title: String,
}

#[derive(Debug, Serialize, specta::Type)]
#[serde(rename = "ChartLabel")]
pub struct Label {
    pub text: String,
    pub at: Point,
    pub anchor: LabelAnchor,
    pub upright: bool,
}

#[derive(Debug, Clone, Copy, Serialize, specta::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LineRole {
    Grid,
    Rule,
    Luck,
    Best,
}

#[derive(Debug, Clone, Copy, Serialize, specta::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LabelAnchor {
    Middle,
    End,
}

/// A range that starts and ends on a round number.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

struct Plot {
    chart: Chart,
    x: Axis,
    y: Axis,
}

pub(super) fn all(
    reader: RunReader,
    scores: &[Score],
    routing: &Routing,
    luck: Option<&Luck>,
) -> Result<Vec<Chart>> {
    let Some(luck) = luck else { return Ok(Vec::new()) };
    let placed = |x_of: fn(&Score) -> Option<f64>| -> Vec<_> {
        scores.iter().filter_map(|one| Some((one, (x_of(one)?, one.sharpe)))).collect()
    };
    let (strong, weak, ceiling) = (
        routing.strong.minimum_sharpe,
        routing.weak.minimum_sharpe,
        routing.discard.maximum_turnover,
    );

    let points = placed(|one| Some(one.attempt.into()));
    let mut history = Plot::new("Sharpe by attempt", "Attempt", &points, (5.0, luck.expected_best));
    history.level(LineRole::Luck, luck.expected_best, "Luck");
    history.best_so_far(&points);
    history.chart.legend = "Filled dots survive; the line is the best so far".into();
    history.dots(reader, &points)?;

    let points = placed(|one| Some(one.turnover? * 100.0));
    let mut trade_off = Plot::new(
        "Sharpe against turnover",
        "Turnover, %",
        &points,
        (ceiling * 100.0 + 1.0, strong.max(weak)),
    );
    trade_off.level(LineRole::Rule, strong, "Strong");
    trade_off.level(LineRole::Rule, weak, "Weak");
    trade_off.ceiling(ceiling * 100.0);
    trade_off.dots(reader, &points)?;
    Ok(vec![history.chart, trade_off.chart])
}

/// None if there are too few days to draw.
pub(crate) fn of_pnl(days: &Pnl, legend: &str) -> Option<Chart> {
    Some(plot_of_pnl(days, legend)?.chart)
}

fn year(day: Date) -> f64 {
    f64::from(day.year()) + f64::from(day.day_of_year() - 1) / 366.0
}

fn plot_of_pnl(days: &Pnl, legend: &str) -> Option<Plot> {
    let largest = days.iter().map(|(_, pnl)| pnl.abs()).fold(0.0, f64::max);
    let (unit, y_name) = if largest >= 1e6 { (1e6, "Millions") } else { (1e3, "Thousands") };
    let points: Vec<_> = days.iter().map(|&(day, pnl)| (year(day), pnl / unit)).collect();
    let (low, high) = (points.first()?.0.floor(), points.get(1).and(points.last())?.0.ceil());
    let x = Axis { low, high: high.max(low + 1.0), step: ((high - low) / 8.0).ceil().max(1.0) };
    let y = Axis::around(points.iter().map(|at| at.1));
    let mut plot = Plot::with_axes("Cumulative PnL", ("Year", x), (y_name, y));
    plot.chart.legend = legend.into();
    plot.line(LineRole::Best, &points);
    Some(plot)
}

impl Plot {
    /// The axes reach to 0 and to `reach`, wherever the points are.
    fn new(title: &'static str, x_name: &str, points: &[(&Score, Point)], reach: Point) -> Self {
        let x = Axis::around(points.iter().map(|(_, at)| at.0).chain([reach.0]));
        let y = Axis::around(points.iter().map(|(_, at)| at.1).chain([reach.1]));
        Self::with_axes(title, (x_name, x), ("Sharpe", y))
    }

    /// With too many points, each small square shows only its best: a survivor if it has any.
    fn dots(&mut self, reader: RunReader, points: &[(&Score, Point)]) -> Result<()> {
        let mut shown: Vec<_> = points.iter().map(|&(one, at)| (one, self.place(at))).collect();
        if shown.len() > MOST_UNTHINNED {
            let mut squares = BTreeMap::new();
            for (one, at) in shown {
                let square = ((at.0 / SQUARE) as u32, (at.1 / SQUARE) as u32);
                let best = squares.entry(square).or_insert((one, at));
                if (one.survives, one.sharpe) > (best.0.survives, best.0.sharpe) {
                    *best = (one, at);
                }
            }
            shown = squares.into_values().collect();
            self.chart.legend += "; dots are thinned";
        }
        for (one, at) in shown {
            let (candidate_id, title) = one.caption(reader)?;
            self.chart.dots.push(Dot { candidate_id, at, survives: one.survives, title });
        }
        Ok(())
    }

    fn with_axes(
        title: &'static str,
        (x_name, x): (&str, Axis),
        (y_name, y): (&str, Axis),
    ) -> Self {
        let mut plot = Self {
            chart: Chart {
                title,
                legend: "Filled dots survive".into(),
                size: SIZE,
                lines: Vec::new(),
                dots: Vec::new(),
                labels: Vec::new(),
            },
            x,
            y,
        };
        for (value, text) in plot.y.ticks() {
            plot.line(LineRole::Grid, &[(plot.x.low, value), (plot.x.high, value)]);
            plot.label(text, (LEFT - 7.0, plot.place((0.0, value)).1 + 4.0), LabelAnchor::End);
        }
        for (value, text) in plot.x.ticks() {
            let x = plot.place((value, 0.0)).0;
            // Centred, a long last number would lose a digit to the edge.
            let anchor =
                if x == RIGHT && text.len() > 4 { LabelAnchor::End } else { LabelAnchor::Middle };
            plot.label(text, (x, BOTTOM + 17.0), anchor);
        }
        plot.label(x_name.into(), ((LEFT + RIGHT) / 2.0, SIZE.1 - 6.0), LabelAnchor::Middle);
        plot.chart.labels.push(Label {
            text: y_name.into(),
            at: (11.0, (TOP + BOTTOM) / 2.0),
            anchor: LabelAnchor::Middle,
            upright: true,
        });
        plot
    }

    fn level(&mut self, role: LineRole, sharpe: f64, name: &str) {
        self.line(role, &[(self.x.low, sharpe), (self.x.high, sharpe)]);
        self.label(
            format!("{name} {sharpe:.2}"),
            (RIGHT - 2.0, self.place((0.0, sharpe)).1 - 4.0),
            LabelAnchor::End,
        );
    }

    fn ceiling(&mut self, percent: f64) {
        self.line(LineRole::Rule, &[(percent, self.y.low), (percent, self.y.high)]);
        self.label(
            format!("Ceiling {percent:.0}%"),
            (self.place((percent, 0.0)).0 - 5.0, TOP + 12.0),
            LabelAnchor::End,
        );
    }

    fn best_so_far(&mut self, points: &[(&Score, Point)]) {
        let mut corners: Vec<Point> = Vec::new();
        for &(_, (x, sharpe)) in points {
            let best = corners.last().map_or(sharpe, |corner| corner.1);
            if corners.is_empty() || sharpe > best {
                // A rise too small to draw joins the step before it, which bounds the corners.
                if let Some(last) = corners
                    .last_mut()
                    .filter(|last| self.place(**last).1 == self.place((x, sharpe)).1)
                {
                    last.1 = sharpe;
                    continue;
                }
                corners.extend([(x, best), (x, sharpe)]);
            }
        }
        corners.extend(points.last().zip(corners.last()).map(|((_, last), best)| (last.0, best.1)));
        self.line(LineRole::Best, &corners);
    }

    fn line(&mut self, role: LineRole, values: &[Point]) {
        let points: Vec<_> = values
            .iter()
            .map(|&value| self.place(value))
            .map(|(x, y)| format!("{x},{y}"))
            .collect();
        self.chart.lines.push(Line { role, points: points.join(" ") });
    }

    fn label(&mut self, text: String, at: Point, anchor: LabelAnchor) {
        self.chart.labels.push(Label { text, at, anchor, upright: false });
    }

    fn place(&self, (x, y): Point) -> Point {
        (self.x.place(x, LEFT, RIGHT), self.y.place(y, BOTTOM, TOP))
    }
}

impl Axis {
    /// A fixture may hold any number, and one past this is drawn at the edge.
    const REACH: f64 = 1e9;

    fn around(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values
            .map(|v| v.clamp(-Self::REACH, Self::REACH))
            .fold((0.0, 0.1), |(low, high), v| (v.min(low), v.max(high)));
        let rough = (high - low) / 7.0;
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|times| times * power)
            .into_iter()
            .find(|step| *step >= rough)
            .unwrap_or(power * 10.0);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    fn ticks(&self) -> Vec<(f64, String)> {
        let decimals = (-self.step.log10()).ceil().max(0.0) as usize;
        let multiples = (self.low / self.step - 1e-9).ceil() as i32
            ..=(self.high / self.step + 1e-9).floor() as i32;
        multiples
            .map(|times| f64::from(times) * self.step)
            .map(|value| (value, format!("{value:.decimals$}")))
            .collect()
    }

    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        let share = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        ((from + share * (to - from)) * 10.0).round() / 10.0
    }
}
