//! Text as the rules see it: runs of letters and digits, and single signs.

use std::ops::Range;

#[derive(Debug, Clone)]
pub(crate) struct Token {
    /// In lower case, without accents.
    pub key: String,
    pub case: Case,
    /// What parts it from the token before.
    pub joint: Joint,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Case {
    Lower,
    /// Both cases, as in "World" and "iBoxx".
    Mixed,
    /// Capitals, with or without digits.
    Upper,
    Digits,
    Sign,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Joint {
    Tight,
    Space,
    /// The line before was full.
    Wrap,
    /// The line before was ended on purpose.
    Break,
    /// Another cell or paragraph begins.
    Apart,
}

impl Token {
    pub(crate) fn new(text: &str, joint: Joint) -> Self {
        let case = match (text.contains(char::is_uppercase), text.contains(char::is_lowercase)) {
            (true, true) => Case::Mixed,
            (true, false) => Case::Upper,
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => Case::Digits,
            _ if text.starts_with(char::is_alphanumeric) => Case::Lower,
            _ => Case::Sign,
        };
        let key = match text {
            "‐" | "‑" | "‒" | "–" | "—" | "−" => "-".into(),
            "’" | "‘" | "´" | "`" | "‚" => "'".into(),
            "“" | "”" | "„" | "«" | "»" => "\"".into(),
            "[" => "(".into(),
            "]" => ")".into(),
            _ if case == Case::Sign => text.into(),
            _ => fold(text),
        };
        Self { key, case, joint }
    }

    pub(crate) fn is(&self, key: &str) -> bool {
        self.key == key
    }

    /// Whether it is one of these signs.
    pub(crate) fn is_any(&self, signs: &str) -> bool {
        self.case == Case::Sign && signs.contains(&self.key)
    }

    pub(crate) fn is_word(&self) -> bool {
        self.case != Case::Sign
    }

    /// Whether it may be a word of a proper name.
    pub(crate) fn is_proper(&self) -> bool {
        matches!(self.case, Case::Mixed | Case::Upper | Case::Digits)
    }

    /// Whether it belongs to the same cell or paragraph as the token before.
    pub(crate) fn runs_on(&self) -> bool {
        self.joint <= Joint::Wrap
    }

    pub(crate) fn starts_line(&self) -> bool {
        self.joint >= Joint::Wrap
    }
}

pub(crate) fn fold(text: &str) -> String {
    let mut folded = deunicode::deunicode(text);
    folded.make_ascii_lowercase();
    folded
}

/// The bytes of each token. A mark such as ® is none.
pub(crate) fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |c: char| c.is_alphabetic() || c.is_ascii_digit();
    let mut letters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) =
            letters.find(|(_, c)| !c.is_whitespace() && !"®™℠©¹²³".contains(*c))?;
        while is_letter(first) && letters.next_if(|&(_, next)| is_letter(next)).is_some() {}
        Some(start..letters.peek().map_or(text.len(), |&(end, _)| end))
    })
}

/// For text that is on no page, such as a proposed value.
pub(crate) fn tokens(text: &str) -> Vec<Token> {
    let token = |bytes: Range<usize>| {
        let is_spaced = text[..bytes.start].ends_with(char::is_whitespace);
        Token::new(&text[bytes], if is_spaced { Joint::Space } else { Joint::Tight })
    };
    split(text).map(token).collect()
}

/// Where the brackets that open at `at` end, if they close within `longest` tokens.
pub(crate) fn brackets(tokens: &[Token], at: usize, longest: usize) -> Option<usize> {
    tokens.get(at).filter(|token| token.is("("))?;
    let inside = tokens[at + 1..].iter().take(longest + 1);
    let mut inside = inside.take_while(|token| token.joint < Joint::Apart && !token.is("("));
    inside.position(|token| token.is(")")).map(|close| at + close + 2)
}
