//! Taking measurements in turns, and printing their medians.

use std::process::Command;
use std::time::Instant;

use alpha_tests::{Home, Output};

#[derive(Default, Clone)]
pub(crate) struct Figures(Vec<f64>);

/// A command that has run to its end.
pub(crate) struct Timed {
    pub output: Output,
    pub seconds: f64,
    pub megabytes: f64,
}

impl Figures {
    pub(crate) fn add(&mut self, figure: f64) {
        self.0.push(figure);
        self.0.sort_by(f64::total_cmp);
    }

    pub(crate) fn median(&self) -> f64 {
        self.0[self.0.len() / 2]
    }

    /// The median, with the lowest and the highest.
    pub(crate) fn in_unit(&self, unit: &str) -> String {
        let decimals = [100.0, 10.0].into_iter().filter(|&bound| self.median() < bound).count();
        match self.0[..] {
            [low, .., high] => format!(
                "{:.decimals$} {unit} ({low:.decimals$} to {high:.decimals$})",
                self.median()
            ),
            _ => format!("{:.decimals$} {unit}", self.median()),
        }
    }
}

impl FromIterator<f64> for Figures {
    fn from_iter<I: IntoIterator<Item = f64>>(figures: I) -> Self {
        let mut all = Self::default();
        figures.into_iter().for_each(|figure| all.add(figure));
        all
    }
}

/// The ratio is above 1 where Alpha Desk's figure is the smaller.
pub(crate) fn print(work: &str, unit: &str, ours: &Figures, theirs: &Figures) {
    println!(
        "| {work} | {} | {} | {:.2} |",
        ours.in_unit(unit),
        theirs.in_unit(unit),
        theirs.median() / ours.median()
    );
}

pub(crate) fn print_alone(work: &str, unit: &str, ours: &Figures) {
    println!("| {work} | {} | | |", ours.in_unit(unit));
}

/// Who goes when in this round, so that each is first equally often.
pub(crate) fn turns(round: usize, contenders: usize) -> impl Iterator<Item = usize> {
    (0..contenders).map(move |turn| (turn + round) % contenders)
}

pub(crate) fn timed(home: &Home, command: &Command) -> Timed {
    let mut measured = home.wrapped(&["time", "--format=%M", "--output=peak"], command);
    flush_disk(home);
    let started = Instant::now();
    let output = Output::of(&mut measured).ok();
    let seconds = started.elapsed().as_secs_f64();
    let kibibytes: f64 = std::fs::read_to_string(home.working_folder().join("peak"))
        .unwrap()
        .trim()
        .parse()
        .unwrap();
    Timed { output, seconds, megabytes: kibibytes * 1024e-6 }
}

/// Nobody pays for what the one before left unwritten.
pub(crate) fn flush_disk(home: &Home) {
    Output::of(home.isolated("sync").args(["--file-system", "."])).ok();
}

/// A line such as `VmHWM: 1234 kB` of a file in `/proc`.
pub(crate) fn megabytes(process: u32, file: &str, key: &str) -> f64 {
    let text = std::fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default();
    let kibibytes = text
        .lines()
        .find_map(|line| line.strip_prefix(key)?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    kibibytes.unwrap_or_default() * 1024e-6
}
