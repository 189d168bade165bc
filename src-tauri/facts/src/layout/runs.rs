//! Words become runs: a line of a paragraph, or of a table's cell. Distances are in ems.

use crate::{Rect, Stance, Word};

/// Words that were drawn one after another may be further apart than others.
const GAP_IN_ORDER: f32 = 0.9;
const GAP_OUT_OF_ORDER: f32 = 0.45;
const GAP_JUSTIFIED: f32 = 3.0;
const GAP_BETWEEN_CELLS: f32 = 0.25;
const GAP_WITHIN_WORD: f32 = 0.08;

#[derive(Debug)]
pub(super) struct Run {
    pub words: Vec<Word>,
    pub place: Rect,
    pub size: f32,
}

/// In the order in which they were drawn, with turned text last.
pub(super) fn runs(words: Vec<Word>) -> Vec<Run> {
    let (mut runs, mut turned): (Vec<Run>, Vec<Run>) = (Vec::new(), Vec::new());
    for word in words {
        let next = Run { place: word.place, size: word.size, words: vec![word] };
        match (next.words[0].stance, runs.last_mut(), turned.last_mut()) {
            // A footnote's number is not part of the text, but it leaves no gap.
            (Stance::Raised, Some(run), _) => {
                run.place.right = run.place.right.max(next.place.right)
            }
            (Stance::Turned, _, Some(run)) if run.is_near(&next) => run.take(next),
            (Stance::Turned, ..) => turned.push(next),
            (_, Some(run), _) if run.gap_to(&next).is_some_and(|gap| gap < GAP_IN_ORDER) => {
                run.take(next)
            }
            _ => runs.push(next),
        }
    }
    let mut runs = split_at_columns(join_out_of_order(join_justified(runs)));
    runs.append(&mut turned);
    runs
}

impl Run {
    pub(super) fn first(&self) -> &Word {
        &self.words[0]
    }

    pub(super) fn last(&self) -> &Word {
        &self.words[self.words.len() - 1]
    }

    pub(super) fn starts_in_lower_case(&self) -> bool {
        let first = &self.first().text;
        first.starts_with(char::is_lowercase) && !first.contains(char::is_uppercase)
    }

    /// `None` unless `next` follows on the same line.
    fn gap_to(&self, next: &Self) -> Option<f32> {
        let gap = (next.place.left - self.place.right) / self.last().size.min(next.size);
        (gap > -0.4 && self.last().place.is_level_with(next.first().place)).then_some(gap)
    }

    fn is_near(&self, next: &Self) -> bool {
        self.place.shared_width(next.place).min(self.place.shared_height(next.place)) > -self.size
    }

    fn take(&mut self, next: Self) {
        let is_same_word = self.gap_to(&next).is_some_and(|gap| gap < GAP_WITHIN_WORD)
            && self.last().place.right == self.place.right
            && next.first().stance == Stance::Upright;
        if next.place.width() > self.place.width() {
            self.size = next.size;
        }
        self.place = self.place.union(next.place);
        let mut words = next.words.into_iter();
        if is_same_word && let (Some(last), Some(rest)) = (self.words.last_mut(), words.next()) {
            last.text += &rest.text;
            last.place = last.place.union(rest.place);
        }
        self.words.extend(words);
    }
}

/// Single words at equal distances are a justified line. Figures at equal distances are a table.
fn join_justified(runs: Vec<Run>) -> Vec<Run> {
    let gap = |pair: &[Run]| {
        let is_wordy = pair.iter().any(|run| run.first().text.contains(char::is_lowercase));
        let are_single = pair.iter().all(|run| run.words.len() == 1);
        pair[0].gap_to(&pair[1]).filter(|&gap| gap < GAP_JUSTIFIED && are_single && is_wordy)
    };
    let gaps: Vec<_> = runs.windows(2).map(gap).collect();
    let is_even = |at: usize, other: Option<usize>| {
        let other = other.and_then(|other| *gaps.get(other)?);
        gaps[at].zip(other).is_some_and(|(one, other)| (one - other).abs() < 0.03)
    };
    let mut joined: Vec<Run> = Vec::with_capacity(runs.len());
    for (at, run) in runs.into_iter().enumerate() {
        match joined.last_mut() {
            Some(last) if is_even(at - 1, Some(at)) || is_even(at - 1, at.checked_sub(2)) => {
                last.take(run)
            }
            _ => joined.push(run),
        }
    }
    joined
}

/// Some files draw all the bold words of a page after the others.
fn join_out_of_order(runs: Vec<Run>) -> Vec<Run> {
    let mut runs: Vec<_> = runs.into_iter().enumerate().collect();
    runs.sort_by(|(_, a), (_, b)| a.place.bottom.total_cmp(&b.place.bottom));
    let is_one_line = |a: &Run, b: &Run| b.place.bottom - a.place.bottom < 0.1 * a.size;
    for line in runs.chunk_by_mut(|(_, a), (_, b)| is_one_line(a, b)) {
        line.sort_by(|(_, a), (_, b)| a.place.left.total_cmp(&b.place.left));
    }
    let mut joined: Vec<(usize, Run)> = Vec::with_capacity(runs.len());
    for (order, run) in runs {
        match joined.last_mut() {
            Some((first, last)) if last.gap_to(&run).is_some_and(|gap| gap < GAP_OUT_OF_ORDER) => {
                *first = order.min(*first);
                last.take(run);
            }
            _ => joined.push((order, run)),
        }
    }
    joined.sort_by_key(|&(order, _)| order);
    joined.into_iter().map(|(_, run)| run).collect()
}

/// A full cell may come closer to the next than words of a paragraph do. Its column gives it away.
fn split_at_columns(runs: Vec<Run>) -> Vec<Run> {
    let mut starts: Vec<_> = runs.iter().map(|run| run.place).collect();
    starts.sort_by(|a, b| a.left.total_cmp(&b.left));
    let begins_column = |word: &Word| {
        let flush =
            starts[starts.partition_point(|start| start.left < word.place.left - 0.1)..].iter();
        let mut flush = flush.take_while(|start| start.left < word.place.left + 0.1);
        flush.any(|start| start.shared_height(word.place) > -word.size)
    };
    let mut split = Vec::with_capacity(runs.len());
    for run in runs {
        let gap = |a: &Word, b: &Word| (b.place.left - a.place.right) / b.size;
        let usual =
            run.words.windows(2).map(|pair| gap(&pair[0], &pair[1])).fold(GAP_IN_ORDER, f32::min);
        let parts =
            |a: &Word, b: &Word| gap(a, b) > GAP_BETWEEN_CELLS.max(1.4 * usual) && begins_column(b);
        if !run.words.windows(2).any(|pair| parts(&pair[0], &pair[1])) {
            split.push(run);
            continue;
        }
        split.extend(run.words.chunk_by(|a, b| !parts(a, b)).map(|words| Run {
            place: words.iter().map(|word| word.place).fold(words[0].place, Rect::union),
            size: words[0].size,
            words: words.to_vec(),
        }));
    }
    split
}
