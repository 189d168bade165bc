//! Runs become paragraphs and cells of several lines.

use super::runs::Run;
use crate::token::Joint;
use crate::{Rect, Stance};

/// The distance between two lines of a paragraph, in ems.
const LEADING: std::ops::Range<f32> = 0.75..1.7;
/// A line with this many words is prose, and not a table's cell.
pub(super) const PROSE_WORDS: usize = 6;

/// The runs in reading order, each with what parts it from the one before.
pub(super) fn reading_order(runs: &[Run]) -> Vec<(usize, Joint)> {
    let next = successors(runs);
    let mut is_first = vec![true; runs.len()];
    next.iter().flatten().for_each(|&run| is_first[run] = false);
    let mut order = Vec::with_capacity(runs.len());
    for first in (0..runs.len()).filter(|&run| is_first[run]) {
        let members: Vec<_> = std::iter::successors(Some(first), |&run| next[run]).collect();
        let block = Block::of(members.iter().map(|&run| &runs[run]).collect(), runs);
        order.push((first, Joint::Apart));
        order.extend(
            members.windows(2).map(|pair| (pair[1], block.joint(&runs[pair[0]], &runs[pair[1]]))),
        );
    }
    order
}

/// For each run, the one below that continues it.
fn successors(runs: &[Run]) -> Vec<Option<usize>> {
    let mut by_top: Vec<_> = (0..runs.len()).collect();
    by_top.retain(|&run| runs[run].first().stance != Stance::Turned);
    by_top.sort_by(|&a, &b| runs[a].place.top.total_cmp(&runs[b].place.top));
    let mut next = vec![None; runs.len()];
    for (rank, &lower) in by_top.iter().enumerate() {
        let below = &runs[lower];
        let leading = |upper: usize| (below.place.top - runs[upper].place.top) / below.size;
        let near = by_top[..rank].iter().rev().take_while(|&&upper| leading(upper) < LEADING.end);
        let mut above =
            near.filter(|&&upper| LEADING.contains(&leading(upper)) && next[upper].is_none());
        if let Some(&upper) = above.find(|&&upper| {
            continues(&runs[upper], below, upper + 1 == lower)
                && !is_next_row(&runs[..=upper], below)
        }) {
            next[upper] = Some(lower);
        }
    }
    next
}

/// Whether `lower` reaches under the cell before the last of `drawn`, as a table's next row does.
fn is_next_row(drawn: &[Run], lower: &Run) -> bool {
    let [.., label, upper] = drawn else { return false };
    let reads_on = upper.words.len() >= PROSE_WORDS || lower.starts_in_lower_case();
    !reads_on
        && label.place.is_level_with(upper.place)
        && label.place.shared_width(lower.place) > 0.0
}

fn continues(upper: &Run, lower: &Run, is_drawn_next: bool) -> bool {
    let (a, b, em) = (upper.place, lower.place, upper.size);
    let is_same_size = (upper.size - lower.size).abs() < 0.12 * em;
    let is_flush = (a.left - b.left).abs() < 1.5 * em;
    let is_centred = (a.left + a.right - b.left - b.right).abs() < 2.0 * em;
    let is_aligned = is_flush || is_centred || (a.right - b.right).abs() < 0.5 * em;
    let is_prose = upper.words.len() >= PROSE_WORDS;
    let reads_on = lower.starts_in_lower_case() || is_prose && lower.words.len() >= PROSE_WORDS;
    is_same_size
        && a.shared_width(b) > -em
        && if is_drawn_next { is_aligned || is_prose || reads_on } else { is_flush && reads_on }
}

struct Block {
    place: Rect,
    /// It is a table's column, whose lines belong to different rows.
    is_column: bool,
    /// It is a list of "label: value".
    is_list: bool,
}

impl Block {
    fn of(lines: Vec<&Run>, page: &[Run]) -> Self {
        let place = lines.iter().map(|run| run.place).reduce(Rect::union).unwrap_or_default();
        let has_row = |run: &&&Run| {
            page.iter().any(|other| {
                other.place.shared_width(run.place) < 0.0
                    && (other.place.bottom - run.place.bottom).abs() < 0.2 * run.size
            })
        };
        let words: usize = lines.iter().map(|run| run.words.len()).sum();
        let is_column = lines.len() >= 3
            && words < 4 * lines.len()
            && 4 * lines.iter().filter(has_row).count() >= 3 * lines.len();
        Self { place, is_column, is_list: lines.iter().filter(|run| has_colon(run)).count() >= 2 }
    }

    fn joint(&self, upper: &Run, lower: &Run) -> Joint {
        let needed = lower.first().place.width() + 0.5 * upper.size;
        let was_full = upper.place.right + needed > self.place.right
            && upper.place.width() + needed > 0.6 * self.place.width()
            || upper.place.width() + needed > self.place.width();
        let is_heading = upper.words.iter().all(|word| word.font == upper.first().font)
            && lower.words.iter().all(|word| word.font != upper.first().font);
        if lower.starts_in_lower_case() {
            Joint::Wrap
        } else if !was_full || is_heading || self.is_column || self.is_list && has_colon(lower) {
            Joint::Break
        } else {
            Joint::Wrap
        }
    }
}

fn has_colon(run: &Run) -> bool {
    run.words.iter().take(PROSE_WORDS).any(|word| word.text.ends_with(':'))
}
