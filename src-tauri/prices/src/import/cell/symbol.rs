//! Symbols, and telling that two spellings mean one stock.

use rustc_hash::FxHashMap;

use super::number::whole_number;
use super::{plain, quoted};

const MOST_CHARS: usize = 80;

/// In capitals, without a full stop at the end, and without what a spreadsheet adds to a number.
pub(in crate::import) fn read(cell: &[u8]) -> Result<String, String> {
    let text = plain(cell).ok_or("it is not saved as UTF-8")?.to_uppercase();
    let text = text.trim_end_matches('.');
    if text.is_empty() {
        Err("it has no symbol".into())
    } else if text.contains(|c: char| c.is_control() || c == '<')
        || text.starts_with('#')
        || text.chars().count() > MOST_CHARS
    {
        Err(format!("{} is not a symbol", quoted(cell)))
    } else {
        Ok(whole_number(text).unwrap_or_else(|| text.into()))
    }
}

/// `AAPL`, for `aapl`, `AAPL_data` or a browser's second download, `AAPL (1)`.
pub(in crate::import) fn of_file(stem: &str) -> Result<String, String> {
    let stem = stem.to_uppercase();
    let stem =
        stem.rsplit_once(" (").filter(|_| stem.ends_with(')')).map_or(&*stem, |parts| parts.0);
    let ends = ["_DATA", "_DAILY", "_PRICES", "_HISTORY"];
    read(ends.iter().find_map(|end| stem.strip_suffix(end)).unwrap_or(stem).as_bytes())
}

/// The same for `BRK.B`, `BRK-B` and `BRK/B`, and for a code with and without its leading zeros.
pub(in crate::import) fn letters(symbol: &str) -> String {
    symbol.trim_start_matches('0').chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Without its market, as in `AAPL.US`, `000001.SZ` and `QQQ US EQUITY`.
fn stem(symbol: &str) -> String {
    let first_word = symbol.split(' ').next().unwrap_or(symbol);
    let market = first_word.rsplit_once('.').filter(|(_, market)| market.len() > 1);
    letters(market.map_or(first_word, |(stem, _)| stem))
}

/// Finds a set's symbol from another file's spelling of it.
pub(in crate::import) struct Matcher<'a> {
    symbols: &'a [String],
    /// Nothing, where two symbols share the spelling.
    spellings: FxHashMap<String, Option<&'a str>>,
}

impl<'a> Matcher<'a> {
    /// `symbols` are in order.
    pub(in crate::import) fn new(symbols: &'a [String]) -> Self {
        let mut spellings = FxHashMap::default();
        for symbol in symbols.iter().map(String::as_str) {
            for spelling in [letters(symbol), stem(symbol)] {
                let found = spellings.entry(spelling).or_insert(Some(symbol));
                *found = found.filter(|&found| found == symbol);
            }
        }
        Self { symbols, spellings }
    }

    pub(in crate::import) fn find(&self, symbol: &str) -> Option<&'a str> {
        if let Ok(at) = self.symbols.binary_search_by(|known| known.as_str().cmp(symbol)) {
            return Some(&self.symbols[at]);
        }
        let spelt = |spelling: String| *self.spellings.get(&spelling)?;
        // `SAN.PA` may stand for `SAN`, but not for `SAN.MC`.
        let has_no_market = |found: &&str| stem(found) == letters(found);
        spelt(letters(symbol)).or_else(|| spelt(stem(symbol)).filter(has_no_market))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_of_the_hand_or_of_a_spreadsheet_makes_no_second_symbol() {
        for cell in ["AAPL", " aapl", "AAPL.", "ＡＡＰＬ", "=\"AAPL\""] {
            assert_eq!(read(cell.as_bytes()).as_deref(), Ok("AAPL"), "{cell}");
        }
        for cell in ["10001", "10 001", "10,001", "10.001", "10001.0", "1.0001e+04"] {
            assert_eq!(read(cell.as_bytes()).as_deref(), Ok("10001"), "{cell}");
        }
        for cell in ["000001", "000001.SZ", "NA", "3M", "1E5"] {
            assert_eq!(read(cell.as_bytes()).as_deref(), Ok(cell));
        }
    }

    #[test]
    fn another_spelling_is_matched_only_if_one_stock_can_be_meant() {
        let symbols =
            ["AAPL.US", "BRK-B", "QQQ US EQUITY", "RIO.AX", "RIO.LN", "SAN.MC"].map(String::from);
        let matcher = Matcher::new(&symbols);
        let found =
            ["AAPL", "BRK.B", "BRK-B.US", "QQQ", "RIO", "SAN.PA"].map(|it| matcher.find(it));
        assert_eq!(
            found,
            [Some("AAPL.US"), Some("BRK-B"), Some("BRK-B"), Some("QQQ US EQUITY"), None, None]
        );
    }
}
