//! How large a version may be. It is held in memory while it is imported.

use crate::warning::counted;
use crate::{PricesError, Result};

const MAX_SYMBOLS: usize = 100_000;
/// Days times symbols.
const MAX_CELLS: usize = 100_000_000;
/// Cells times daily fields, at four bytes each.
pub(super) const MAX_VALUES: usize = 1_000_000_000;

pub(super) fn check(days: usize, symbols: usize, fields: usize) -> Result<()> {
    let size = format!("{} by {}", counted(symbols, "symbol"), counted(days, "day"));
    let fault = if symbols > MAX_SYMBOLS {
        format!("A price set can have at most {}", counted(MAX_SYMBOLS, "symbol"))
    } else if days * symbols > MAX_CELLS {
        format!(
            "These prices are {size}, and a set can have at most {}",
            counted(MAX_CELLS, "cell")
        )
    } else if days * symbols * fields > MAX_VALUES {
        format!(
            "These prices are {size} by {fields} fields, and a set can have at most {}",
            counted(MAX_VALUES, "value")
        )
    } else {
        return Ok(());
    };
    Err(PricesError::OverLimit(fault))
}
