//! A page's words in reading order, with the geometry that tells which cell is beside which.

mod blocks;
mod neighbours;
mod runs;

use self::blocks::PROSE_WORDS;
use self::runs::Run;
use crate::page::{Piece, Span};
use crate::token::{self, Case, Joint, Token};
use crate::{Page, Rect, Sheet, Word};

pub(crate) struct Layout {
    pub page: Page,
    /// One for each of the page's pieces.
    pub tokens: Vec<Token>,
    pub lines: Vec<Line>,
}

/// A line of a paragraph, or of one cell.
#[derive(Debug)]
pub(crate) struct Line {
    pub span: Span,
    pub place: Rect,
    pub size: f32,
    pub font: u32,
    pub is_prose: bool,
}

impl Layout {
    pub(crate) fn of(sheet: Sheet) -> Self {
        let Sheet { width, height, words, flaw } = sheet;
        let page = Page { width, height, flaw, text: String::new(), pieces: Vec::new() };
        let mut layout = Self { page, tokens: Vec::new(), lines: Vec::new() };
        let runs = runs::runs(words);
        for (run, joint) in blocks::reading_order(&runs) {
            layout.add_line(&runs[run], joint);
        }
        layout
    }

    /// The line that a token is on.
    pub(crate) fn line_of(&self, at: usize) -> &Line {
        &self.lines[self.lines.partition_point(|line| line.span.end <= at)]
    }

    /// Whether a line begins here, or the page has ended.
    pub(crate) fn is_line_start(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(Token::starts_line)
    }

    /// The sentence that a token is in, which ends with its cell at the latest.
    pub(crate) fn sentence(&self, at: usize) -> Span {
        // So that a page with no full stop takes no longer than another.
        const LONGEST: usize = 150;
        let (first, last) = (at.saturating_sub(LONGEST), self.tokens.len().min(at + LONGEST));
        let start = (first..=at).rfind(|&at| self.starts_sentence(at)).unwrap_or(first);
        start..(at + 1..last).find(|&at| self.starts_sentence(at)).unwrap_or(last)
    }

    pub(crate) fn starts_sentence(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        match &self.tokens[..at] {
            _ if !token.runs_on() => true,
            [.., sign] if sign.is_any(";•!?") => true,
            // Neither an initial nor the day of "3. Mai" ends a sentence.
            [.., word, sign] if sign.is(".") => {
                let is_initial = word.case == Case::Upper && word.key.len() == 1;
                let is_day = word.case == Case::Digits
                    && word.key.len() <= 2
                    && self.tokens[at..]
                        .iter()
                        .take(3)
                        .any(|year| year.case == Case::Digits && year.key.len() == 4);
                let is_capital = matches!(token.case, Case::Mixed | Case::Upper);
                token.joint > Joint::Tight && is_capital && !is_initial && !is_day
            }
            _ => false,
        }
    }

    pub(crate) fn place_of(&self, span: &Span) -> Rect {
        let places = self.page.pieces[span.clone()].iter().map(|piece| piece.place);
        places.reduce(Rect::union).unwrap_or_default()
    }

    fn add_line(&mut self, run: &Run, joint: Joint) {
        let is_parted = joint == Joint::Wrap && self.ends_in_hyphen();
        let words = match &run.words[..] {
            [rest, others @ ..] if is_parted && run.starts_in_lower_case() => {
                self.finish_word(rest);
                others
            }
            words => words,
        };
        let is_same_row = self.lines.last().is_some_and(|last| last.place.is_level_with(run.place));
        let start = self.tokens.len();
        for word in words {
            let joint = match self.tokens.len() {
                0 => Joint::Apart,
                count if count == start => joint,
                _ => Joint::Space,
            };
            self.page.text += match joint {
                _ if self.page.text.is_empty() => "",
                Joint::Wrap if self.ends_in_hyphen() => "",
                Joint::Tight | Joint::Space | Joint::Wrap => " ",
                Joint::Break | Joint::Apart if is_same_row => "\t",
                Joint::Break | Joint::Apart => "\n",
            };
            self.add_text(&word.text, word.place, joint);
        }
        if self.tokens.len() > start {
            let (place, size, font) = (run.place, run.size, run.first().font);
            let is_prose = run.words.len() >= PROSE_WORDS;
            self.lines.push(Line { span: start..self.tokens.len(), place, size, font, is_prose });
        }
    }

    fn ends_in_hyphen(&self) -> bool {
        matches!(&self.tokens[..], [.., word, dash] if word.is_word() && dash.is("-") && dash.joint == Joint::Tight)
    }

    /// Joins a word that was parted at the end of a line. It stays on the first of the two.
    fn finish_word(&mut self, rest: &Word) {
        let kept = self.tokens.len() - 2;
        let (Piece { bytes, place }, joint) =
            (self.page.pieces[kept].clone(), self.tokens[kept].joint);
        let word = format!("{}{}", &self.page.text[bytes.clone()], rest.text);
        self.page.text.truncate(bytes.start);
        self.page.pieces.truncate(kept);
        self.tokens.truncate(kept);
        self.add_text(&word, place, joint);
        if let Some(line) = self.lines.last_mut() {
            line.span.end = self.tokens.len();
        }
    }

    fn add_text(&mut self, text: &str, place: Rect, mut joint: Joint) {
        let offset = self.page.text.len();
        self.page.text += text;
        let edge = |byte: usize| place.left + place.width() * byte as f32 / text.len() as f32;
        for bytes in token::split(text) {
            self.tokens.push(Token::new(&text[bytes.clone()], joint));
            let place = Rect { left: edge(bytes.start), right: edge(bytes.end), ..place };
            self.page.pieces.push(Piece { bytes: offset + bytes.start..offset + bytes.end, place });
            joint = Joint::Tight;
        }
    }
}
