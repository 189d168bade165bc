//! General families of signals, filled in with the chosen fields.
//!
//! In a template, `X` and `Y` stand for inputs, `D` for a window, `L` for a window four times as
//! long, and `G` for a group. Names are in lower case, so no name is mistaken for one of these.

use fastrand::Rng;

/// For an input that drifts, such as a price or a volume. The plainest come first.
const OF_A_LEVEL: &[&str] = &[
    "X",
    "X / ts_delay(X, D)",
    "X / ts_mean(X, D)",
    "ts_zscore(X, D)",
    "ts_mean(X, D) / ts_mean(X, L)",
    "ts_delta(X, D)",
    "ts_rank(X, D)",
    "ts_std_dev(X, D) / ts_mean(X, D)",
    "ts_arg_max(X, D)",
];
/// For an input that is already a change or a ratio.
const OF_A_RATE: &[&str] = &[
    "X",
    "ts_mean(X, D)",
    "ts_std_dev(X, D)",
    "ts_delay(X, D)",
    "ts_zscore(X, D)",
    "ts_delay(ts_mean(X, L), D)",
    "ts_mean(X, D) / ts_std_dev(X, L)",
];
const OF_A_PAIR: &[&str] = &[
    "X / Y",
    "ts_corr(X, Y, D)",
    "ts_corr(ts_delta(X, 1), ts_delta(Y, 1), D)",
    "ts_zscore(X, D) - ts_zscore(Y, D)",
    "ts_zscore(X, L) * ts_rank(Y, D)",
    "ts_mean(sign(ts_delta(X, 1)) * ts_zscore(Y, L), D)",
];
/// How many families of each list are plain enough to be swept before the rest.
const PLAINEST: usize = 4;

/// How a score is made comparable between stocks. The sweep uses the first two.
const COMPARISONS: &[&str] = &[
    "rank(X)",
    "group_rank(X, G)",
    "zscore(X)",
    "group_zscore(X, G)",
    "rank(group_neutralize(X, G))",
    "group_mean(rank(X), 1, G)",
];

/// The usual ratios of a daily bar, with the fields that each needs.
const RATIOS: [(&str, [&str; 2]); 5] = [
    ("(close / open)", ["close", "open"]),
    ("(open / ts_delay(close, 1))", ["open", "close"]),
    ("(high / low)", ["high", "low"]),
    ("(close / vwap)", ["close", "vwap"]),
    ("(volume / adv20)", ["volume", "adv20"]),
];
/// Fields that move as one. Only the first that is chosen of each is swept.
const ALIKE: [&[&str]; 2] = [&["close", "vwap", "open", "high", "low"], &["volume", "adv20"]];

const WINDOWS: [u32; 16] = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 60, 90, 120, 180, 250];
const SWEPT_WINDOWS: [u32; 4] = [1, 5, 20, 60];

/// What expressions are built from.
#[derive(Debug)]
pub(crate) struct Ingredients {
    pub fields: Vec<String>,
    pub groups: Vec<String>,
    pub windows: Vec<u32>,
    inputs: Vec<Input>,
}

#[derive(Debug)]
struct Input {
    text: String,
    families: &'static [&'static str],
    is_swept: bool,
}

impl Ingredients {
    /// No window is longer than a third of the searched days.
    pub(crate) fn new(fields: &[String], groups: &[String], searched_days: usize) -> Self {
        let has = |name: &&str| fields.iter().any(|field| field == name);
        let mut inputs = Vec::new();
        let mut add = |text: &str, families, is_swept| {
            inputs.push(Input { text: text.into(), families, is_swept });
        };
        for field in fields.iter().map(String::as_str) {
            match ALIKE.iter().find(|alike| alike.contains(&field)) {
                Some(alike) => {
                    add(field, OF_A_LEVEL, alike.iter().copied().find(has) == Some(field))
                }
                None if field == "returns" => add(field, OF_A_RATE, true),
                // Nothing says which of the two a field of the team's own is.
                None => [OF_A_LEVEL, OF_A_RATE].into_iter().for_each(|kind| add(field, kind, true)),
            }
        }
        for (ratio, _) in RATIOS.iter().filter(|(_, needed)| needed.iter().all(has)) {
            add(ratio, OF_A_RATE, true);
        }
        let windows = WINDOWS.into_iter().filter(|&days| days as usize <= searched_days / 3);
        Self { fields: fields.into(), groups: groups.into(), windows: windows.collect(), inputs }
    }

    /// Each family of one input at a few windows, compared across the market and within each group.
    /// The plainest come first, and those that share their inner part come together.
    pub(crate) fn sweep(&self, random: &mut Rng) -> Vec<String> {
        let mut scores = Vec::new();
        for input in self.inputs.iter().filter(|input| input.is_swept) {
            for (place, family) in input.families.iter().enumerate() {
                let windows = SWEPT_WINDOWS.into_iter().filter(|&days| self.fits(family, days));
                let windows = windows.take(if family.contains('D') { usize::MAX } else { 1 });
                let score = |days| fill(family, days, "").replace('X', &input.text);
                scores.extend(windows.map(|days| (place >= PLAINEST, random.u64(..), score(days))));
            }
        }
        scores.sort();
        let within = self.groups.iter().map(|group| fill(COMPARISONS[1], 0, group));
        let comparisons: Vec<_> = [COMPARISONS[0].to_owned()].into_iter().chain(within).collect();
        let compared = |score| comparisons.iter().map(move |how| how.replace('X', score));
        scores.iter().flat_map(|(.., score)| compared(score)).collect()
    }

    /// Any template at all.
    pub(crate) fn draw(&self, random: &mut Rng) -> Option<String> {
        let (x, y) = (pick(&self.inputs, random)?, pick(&self.inputs, random)?);
        let families = if x.text != y.text && random.bool() { OF_A_PAIR } else { x.families };
        let score = self.fill_one_of(families, random)?.replace('X', &x.text).replace('Y', &y.text);
        Some(self.fill_one_of(COMPARISONS, random)?.replace('X', &score))
    }

    /// With a window and a group drawn for it. None if those drawn do not fit the template.
    pub(crate) fn fill_one_of(&self, templates: &[&str], random: &mut Rng) -> Option<String> {
        let (template, days) = (pick(templates, random)?, *pick(&self.windows, random)?);
        let group = if template.contains('G') { pick(&self.groups, random)? } else { "" };
        self.fits(template, days).then(|| fill(template, days, group))
    }

    /// One day has no mean, spread or order.
    fn fits(&self, template: &str, days: u32) -> bool {
        let takes_one_day = !template.contains('D')
            || template.contains('L') && !template.contains("ts_rank")
            || ["ts_delay", "ts_delta(X, D)"].iter().any(|lag| template.contains(lag));
        let longest = if template.contains('L') { 4 * days } else { days };
        (days > 1 || takes_one_day) && self.windows.last().is_some_and(|&most| longest <= most)
    }
}

fn fill(template: &str, days: u32, group: &str) -> String {
    let filled = template.replace('D', &days.to_string()).replace('L', &(4 * days).to_string());
    filled.replace('G', group).replace("ts_mean(X, 1)", "X")
}

/// The same on every system, which a draw of `usize` would not be.
pub(crate) fn pick<'a, T>(among: &'a [T], random: &mut Rng) -> Option<&'a T> {
    among.get(random.u32(..among.len().max(1) as u32) as usize)
}
