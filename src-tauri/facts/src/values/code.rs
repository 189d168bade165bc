//! Identifiers and tickers.

use crate::Meaning;
use crate::layout::Layout;
use crate::token::{Case, Joint, Token};

/// The code of this kind that starts at `at`, and where it ends.
pub(crate) fn read(meaning: Meaning, layout: &Layout, at: usize) -> Option<(String, usize)> {
    let tokens = &layout.tokens;
    let ends_in_digit = |code: &str| code.ends_with(|c: char| c.is_ascii_digit());
    let printed = |end: usize| (layout.page.text_of(&(at..end)), end);
    match meaning {
        Meaning::Isin => isin(tokens, at),
        Meaning::Lei => grouped(tokens, at, 20).filter(|(code, _)| lei::validate(code)),
        Meaning::Figi => grouped(tokens, at, 12).filter(|(code, _)| code.starts_with("BBG")),
        Meaning::Cusip => grouped(tokens, at, 9).filter(|(code, _)| ends_in_digit(code)),
        Meaning::Sedol => grouped(tokens, at, 7)
            .filter(|(code, _)| ends_in_digit(code) && !code.contains(['A', 'E', 'I', 'O', 'U'])),
        Meaning::Mic => grouped(tokens, at, 4)
            .filter(|&(_, end)| end == at + 1 && tokens[at].case == Case::Upper),
        Meaning::Ric => ric(tokens, at).map(printed),
        Meaning::Ticker => ticker(tokens, at).map(|end| (printed(at + 1).0, end)),
        _ => {
            let is_code =
                tokens.get(at).is_some_and(|code| is_capitals(code) && code.key.len() >= 4);
            ric(tokens, at).or(is_code.then_some(at + 1)).map(printed)
        }
    }
}

/// A FIGI has the same shape, and one in ten passes the same check.
pub(crate) fn isin(tokens: &[Token], at: usize) -> Option<(String, usize)> {
    tokens.get(at).filter(|first| first.case == Case::Upper && first.key.len() >= 2)?;
    grouped(tokens, at, 12).filter(|(code, end)| {
        // One set of words in ten would pass the check.
        let is_words = *end > at + 1 && code.bytes().filter(u8::is_ascii_digit).count() < 4;
        !is_words
            && !code.starts_with("BBG")
            && isin::validate(code).is_ok()
            && (*end == at + 1 || is_plausible(code))
    })
}

/// Whether spaced text that passes as an ISIN begins with a country, and then a digit.
fn is_plausible(code: &str) -> bool {
    crate::Country::of_isin(code).is_some() && code.as_bytes()[2].is_ascii_digit()
}

/// A code of this length, which may be printed in groups.
fn grouped(tokens: &[Token], at: usize, length: usize) -> Option<(String, usize)> {
    let mut code = String::new();
    for (place, token) in tokens.iter().enumerate().skip(at) {
        match token {
            _ if place > at && token.starts_line() => return None,
            _ if place > at && token.is("-") && token.joint == Joint::Tight => continue,
            _ if is_capitals(token) => code += &token.key.to_ascii_uppercase(),
            _ => return None,
        }
        if code.len() >= length {
            return (code.len() == length).then_some((code, place + 1));
        }
    }
    None
}

/// A root, a full stop and an exchange, as in "ISWD.L".
fn ric(tokens: &[Token], at: usize) -> Option<usize> {
    let [root, stop, exchange, ..] = tokens.get(at..)? else { return None };
    let is_tight = stop.joint == Joint::Tight && exchange.joint == Joint::Tight;
    let is_ric =
        root.is_proper() && root.key.len() > 1 && stop.is(".") && exchange.case == Case::Upper;
    (is_tight && is_ric).then_some(at + 3)
}

/// It stands alone or before its exchange, unlike the "MSCI" of "Bloomberg MSCI Euro Corporate".
fn ticker(tokens: &[Token], at: usize) -> Option<usize> {
    tokens
        .get(at)
        .filter(|ticker| ticker.case == Case::Upper && (2..=8).contains(&ticker.key.len()))?;
    match tokens.get(at + 1).filter(|next| !next.starts_line()) {
        Some(exchange) if exchange.case == Case::Upper && exchange.key.len() == 2 => Some(at + 2),
        Some(next) if !next.is_any(",;/|()•") => None,
        _ => Some(at + 1),
    }
}

fn is_capitals(token: &Token) -> bool {
    matches!(token.case, Case::Upper | Case::Digits)
}
