//! Glyphs become words. Distances are in ems, so the rules hold at any size.

use std::ops::Range;

use alpha_facts::{Rect, Stance, Word};
use hayro::kurbo::{Point, Vec2};
use unicode_normalization::UnicodeNormalization;

/// Stands for a glyph whose letter the file does not give.
pub(super) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

const WORD_GAP: f64 = 0.14;
const WIDEST_LETTER_SPACING: f64 = 0.65;
/// Text that is drawn again this close to itself imitates bold type or a shadow.
const OVERPRINT: f64 = 0.15;
/// In glyphs.
const LONGEST_LINE: usize = 300;
const ASCENT: f64 = 0.8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Glyph {
    pub letter: char,
    /// On the baseline.
    pub start: Point,
    pub direction: Vec2,
    pub width: f64,
    pub size: f64,
    pub font: u32,
}

pub(super) fn assemble(glyphs: &[Glyph]) -> Vec<Word> {
    let mut inked: Vec<Glyph> = Vec::with_capacity(glyphs.len());
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut is_spaced = false;
    for glyph in glyphs {
        if glyph.letter.is_whitespace() {
            is_spaced = true;
            continue;
        }
        match (inked.last(), runs.last_mut()) {
            _ if is_overprint(glyph, &inked) => continue,
            (Some(last), Some(run)) if last.touches(glyph, is_spaced) => run.end += 1,
            _ => runs.push(inked.len()..inked.len() + 1),
        }
        inked.push(*glyph);
        is_spaced = false;
    }
    let words = join_spaced_letters(&runs, &inked).into_iter().filter_map(|run| {
        word(&inked[run.clone()], run.start.checked_sub(1).map(|before| &inked[before]))
    });
    without_overprints(words.collect())
}

/// Whether the line has gone back to draw this glyph again.
fn is_overprint(glyph: &Glyph, inked: &[Glyph]) -> bool {
    let is_behind = |earlier: &&Glyph| {
        let offset = (glyph.start - earlier.start) / earlier.size;
        offset.dot(earlier.direction) < OVERPRINT
            && offset.cross(earlier.direction).abs() < OVERPRINT
    };
    inked
        .iter()
        .rev()
        .take(LONGEST_LINE)
        .take_while(is_behind)
        .any(|earlier| earlier.is_overprinted_by(glyph))
}

impl Glyph {
    /// How far `next` starts after this one's end, and how far above its baseline.
    fn offset_of(&self, next: &Self) -> (f64, f64) {
        let offset = (next.start - self.start) / self.size;
        (offset.dot(self.direction) - self.width / self.size, offset.cross(self.direction))
    }

    fn gap_on_line(&self, next: &Self) -> Option<f64> {
        let (gap, rise) = self.offset_of(next);
        let is_on_line = rise.abs() < 0.15 && self.direction.dot(next.direction) > 0.99;
        is_on_line.then_some(gap)
    }

    /// Some files draw a space and then take it back.
    fn touches(&self, next: &Self, is_spaced: bool) -> bool {
        let widest = if is_spaced { 0.03 } else { WORD_GAP };
        self.gap_on_line(next).is_some_and(|gap| (-0.6..widest).contains(&gap))
    }

    fn is_overprinted_by(&self, next: &Self) -> bool {
        self.letter == next.letter
            && self.start.distance(next.start) < (OVERPRINT * self.size).min(self.width / 2.0)
    }

    fn place(&self) -> Rect {
        let up = Vec2::new(self.direction.y, -self.direction.x) * self.size;
        let low = self.start - up * (1.0 - ASCENT);
        let high = self.start + self.direction * self.width + up * ASCENT;
        let place = hayro::kurbo::Rect::from_points(low, high);
        Rect {
            left: place.x0 as f32,
            top: place.y0 as f32,
            right: place.x1 as f32,
            bottom: place.y1 as f32,
        }
    }
}

/// Where most of a stretch is single letters, only a gap that is wider than theirs parts words.
fn join_spaced_letters(runs: &[Range<usize>], glyphs: &[Glyph]) -> Vec<Range<usize>> {
    let gap = |a: &Range<usize>, b: &Range<usize>| glyphs[a.end - 1].gap_on_line(&glyphs[b.start]);
    let is_one_stretch = |a: &Range<usize>, b: &Range<usize>| {
        a.len() <= 2 && b.len() <= 2 && gap(a, b).is_some_and(|gap| (0.0..2.0).contains(&gap))
    };
    let mut joined = Vec::with_capacity(runs.len());
    for stretch in runs.chunk_by(is_one_stretch) {
        let singles = stretch.iter().filter(|run| run.len() == 1).count();
        let has_letter = stretch.iter().any(|run| glyphs[run.start].letter.is_alphabetic());
        let mut gaps: Vec<_> =
            stretch.windows(2).filter_map(|pair| gap(&pair[0], &pair[1])).collect();
        gaps.sort_by(f64::total_cmp);
        match gaps.get(gaps.len().saturating_sub(1) / 2) {
            Some(&usual)
                if singles >= 3
                    && 3 * singles >= 2 * stretch.len()
                    && has_letter
                    && usual < WIDEST_LETTER_SPACING =>
            {
                let words = stretch.chunk_by(|a, b| gap(a, b) < Some(usual + WORD_GAP));
                joined.extend(words.map(|word| word[0].start..word[word.len() - 1].end));
            }
            _ => joined.extend_from_slice(stretch),
        }
    }
    joined
}

fn word(glyphs: &[Glyph], before: Option<&Glyph>) -> Option<Word> {
    let (first, last) = (glyphs.first()?, glyphs.last()?);
    let mut place = first.place().union(last.place());
    // Spaced-out letters have that space after them too, or their words would seem far apart.
    let spacing =
        glyphs.get(1).and_then(|second| first.gap_on_line(second)).filter(|&gap| gap > WORD_GAP);
    place.right += (spacing.unwrap_or_default() * first.size) as f32;
    let carries = |base: &&Glyph| {
        let (gap, rise) = base.offset_of(first);
        first.size < 0.85 * base.size && (-0.3..0.4).contains(&gap) && (0.15..0.7).contains(&rise)
    };
    let stance = match before.filter(carries) {
        _ if first.direction.x < 0.99 => Stance::Turned,
        Some(base) => {
            place = Rect { top: base.place().top, bottom: base.place().bottom, ..place };
            Stance::Raised
        }
        None => Stance::Upright,
    };
    let text = typeset_undone(glyphs);
    (!text.is_empty()).then_some(Word {
        text,
        place,
        size: first.size as f32,
        font: first.font,
        stance,
    })
}

/// Parts ligatures, joins accents to their letters, and drops what takes up no room.
fn typeset_undone(glyphs: &[Glyph]) -> String {
    let mut text = String::with_capacity(glyphs.len());
    for (at, glyph) in glyphs.iter().enumerate() {
        match glyph.letter {
            '\u{ad}' if at + 1 == glyphs.len() => text.push('-'),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
            ligature @ 'ﬀ'..='ﬆ' => text.extend(ligature.nfkc()),
            '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{e000}'..='\u{f8ff}' => text.push(UNKNOWN),
            letter => text.push(letter),
        }
    }
    if text.is_ascii() { text } else { text.nfc().collect() }
}

fn without_overprints(mut words: Vec<Word>) -> Vec<Word> {
    let mut order: Vec<_> = (0..words.len()).collect();
    order.sort_by(|&a, &b| words[a].place.left.total_cmp(&words[b].place.left));
    let mut is_repeat = vec![false; words.len()];
    for (rank, &one) in order.iter().enumerate() {
        let (word, near) = (&words[one], OVERPRINT as f32 * words[one].size);
        let beside = order[rank + 1..].iter();
        for &other in beside.take_while(|&&other| words[other].place.left - word.place.left < near)
        {
            if (words[other].place.top - word.place.top).abs() < near
                && words[other].text == word.text
            {
                is_repeat[one.max(other)] = true;
            }
        }
    }
    let mut is_repeat = is_repeat.into_iter();
    words.retain(|_| is_repeat.next() == Some(false));
    words
}
