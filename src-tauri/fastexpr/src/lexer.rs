//! Splitting text into tokens, without its spaces and comments.

use crate::finding::Span;
use crate::syntax::SyntaxError;

/// The longer ones first.
const SYMBOLS: [&str; 22] = [
    "==", "!=", "<=", ">=", "&&", "||", "+", "-", "*", "/", "%", "^", "<", ">", "=", "!", "?", ":",
    ";", ",", "(", ")",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Number,
    Text,
    Symbol,
    End,
}

#[derive(Debug, Clone)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

/// The last token is always [`Kind::End`], just after the one before it.
pub(crate) fn tokens(text: &str) -> Result<Vec<Token<'_>>, SyntaxError> {
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let (kind, length) = next(&text[at..], first)
            .map_err(|(length, message)| SyntaxError::at(at..at + length, message))?;
        tokens.extend(kind.map(|kind| Token {
            kind,
            text: &text[at..at + length],
            span: at..at + length,
        }));
        at += length;
    }
    let end = tokens.last().map_or(0, |last| last.span.end);
    tokens.push(Token { kind: Kind::End, text: "", span: end..end });
    Ok(tokens)
}

/// The kind and length of what `rest` starts with; no kind for what is skipped.
fn next(rest: &str, first: char) -> Result<(Option<Kind>, usize), (usize, String)> {
    if first.is_whitespace() {
        Ok((None, first.len_utf8()))
    } else if first == '#' || rest.starts_with("//") {
        Ok((None, rest.find(['\n', '\r']).unwrap_or(rest.len())))
    } else if let Some(inside) = rest.strip_prefix("/*") {
        inside
            .find("*/")
            .map(|end| (None, end + 4))
            .ok_or((2, "this comment is never closed".into()))
    } else if matches!(first, '"' | '\'') {
        rest[1..]
            .find(first)
            .map(|end| (Some(Kind::Text), end + 2))
            .ok_or((1, "this string is never closed".into()))
    } else if first.is_ascii_alphanumeric() || matches!(first, '_' | '.') {
        word(rest).map(|(kind, length)| (Some(kind), length))
    } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
        Ok((Some(Kind::Symbol), symbol.len()))
    } else {
        let advice = match first {
            '“' | '”' | '‘' | '’' => "; use straight quotes",
            '−' | '–' | '—' => "; use a plain minus sign",
            '&' | '|' => "; write it twice",
            _ => "",
        };
        Err((
            first.len_utf8(),
            format!("the character {first:?} is not part of the language{advice}"),
        ))
    }
}

fn word(rest: &str) -> Result<(Kind, usize), (usize, String)> {
    let length =
        rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c)).unwrap_or(rest.len());
    let word = &rest[..length];
    let is_number = |text: &str| {
        let digits = text.replacen('.', "", 1);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let has_exponent = word.split_once(['e', 'E']).is_some_and(|(number, power)| {
        is_number(number)
            && (is_number(power) || (power.is_empty() && rest[length..].starts_with(['-', '+'])))
    });
    match () {
        () if is_number(word) => Ok((Kind::Number, length)),
        () if has_exponent => Err((
            length,
            "the platform takes no exponent; write the number in full, as 0.00001".into(),
        )),
        () if word.contains('.') => Err((length, "this is neither a number nor a name".into())),
        () => Ok((Kind::Name, length)),
    }
}
