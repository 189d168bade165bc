//! What a column is for, and the headers that say so.

use serde::{Deserialize, Serialize};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename = "ColumnRole", rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Date,
    Symbol,
    Open,
    High,
    Low,
    Close,
    AdjustedClose,
    Volume,
    Vwap,
    Shares,
    /// Any other number, under its own name.
    Number,
    Group,
    PeriodEnd,
    Filed,
    /// The first day in a group or an index.
    From,
    /// The last such day.
    To,
    /// Whether the symbol is in the index from that day.
    Member,
    Ignore,
}

pub(in crate::import) const ADJUSTED_CLOSE: &str = "adj_close";

impl Role {
    /// With its rank: of two columns that claim one role, the lower rank has it.
    pub(super) fn of(key: &str) -> Option<(Self, u8)> {
        Some(match key {
            "date" | "dates" | "trade_date" | "tradedate" | "trading_date" | "price_date"
            | "dlycaldt" | "caldt" | "dtyyyymmdd" | "datadate" => (Self::Date, 0),
            "datetime" | "date_time" | "timestamp" | "day" | "as_of" | "as_of_date" => {
                (Self::Date, 1)
            }
            "time" => (Self::Date, 2),
            // A ticker may pass from one company to another, and CRSP's own number does not.
            "permno" => (Self::Symbol, 0),
            "symbol" | "symbols" | "ticker" | "tickers" | "ticker_symbol" | "ts_code" | "tic" => {
                (Self::Symbol, 1)
            }
            "code" | "stock" | "instrument" | "ric" | "isin" | "sedol" | "cusip" | "asset" => {
                (Self::Symbol, 2)
            }
            "name" | "security" | "company" | "company_name" | "comnam" => (Self::Symbol, 3),
            "open" | "px_open" | "openprc" | "dlyopen" | "open_price" => (Self::Open, 0),
            "high" | "px_high" | "askhi" | "dlyhigh" | "high_price" => (Self::High, 0),
            "low" | "px_low" | "bidlo" | "dlylow" | "low_price" => (Self::Low, 0),
            "close" | "close_last" | "px_last" | "prc" | "dlyclose" | "close_price"
            | "closing_price" => (Self::Close, 0),
            "last" | "last_price" | "price" | "dlyprc" => (Self::Close, 1),
            "adj_close" | "adjclose" | "adjusted_close" | "close_adj" | "closeadj" | "adjusted" => {
                (Self::AdjustedClose, 0)
            }
            "volume" | "px_volume" | "dlyvol" => (Self::Volume, 0),
            "vol" => (Self::Volume, 1),
            "vwap" | "eqy_weighted_avg_px" => (Self::Vwap, 0),
            "sharesout" | "shares" | "shares_outstanding" | "shrout" => (Self::Shares, 0),
            "period_end" | "period_ending" | "period_end_date" | "fiscal_period_end"
            | "report_date" | "fiscal_date_ending" | "reportperiod" => (Self::PeriodEnd, 0),
            "filed" | "filing_date" | "date_filed" | "filed_date" | "publish_date" | "ann_date"
            | "datekey" | "rdq" => (Self::Filed, 0),
            "from" | "start" | "start_date" | "from_date" | "added" | "date_added" | "in_date"
            | "effective_date" | "mbrstartdt" => (Self::From, 0),
            "to" | "end" | "end_date" | "to_date" | "thru" | "ending" | "removed"
            | "date_removed" | "out_date" | "mbrenddt" => (Self::To, 0),
            "member" | "is_member" | "membership" | "in_index" | "in_universe" => (Self::Member, 0),
            "sector" | "industry" | "subindustry" | "exchange" | "country" | "siccd" | "naics" => {
                (Self::Group, 0)
            }
            "per" | "index" | "unnamed_0" | "index_level_0" | "" => (Self::Ignore, 0),
            _ => return None,
        })
    }

    /// The field that it fills, if that has a fixed name.
    pub(in crate::import) fn field(self) -> Option<&'static str> {
        Some(match self {
            Self::Open => "open",
            Self::High => "high",
            Self::Low => "low",
            Self::Close => "close",
            Self::AdjustedClose => ADJUSTED_CLOSE,
            Self::Volume => "volume",
            Self::Vwap => "vwap",
            Self::Shares => "sharesout",
            _ => return None,
        })
    }

    pub(in crate::import) fn is_number(self) -> bool {
        self == Self::Number || self.field().is_some()
    }

    pub(in crate::import) fn is_close(self) -> bool {
        matches!(self, Self::Close | Self::AdjustedClose)
    }

    pub(super) fn is_date(self) -> bool {
        matches!(self, Self::Date | Self::PeriodEnd | Self::Filed | Self::From | Self::To)
    }
}

/// A header in lower case, with `_` between its words: `Adj Close` and `<VOL>` give `adj_close` and `vol`.
pub(in crate::import) fn key(header: &str) -> String {
    let header = match header.is_ascii() {
        true => header.to_ascii_lowercase(),
        false => deunicode::deunicode(header).to_ascii_lowercase(),
    };
    let header = header.replace('\'', "");
    let words = header.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let key = Vec::from_iter(words).join("_");
    match &*key {
        "gics_sector" | "gsector" | "sector_name" | "gics_sector_name" => "sector".into(),
        "gics_industry" | "gind" | "industry_name" | "gics_industry_name" => "industry".into(),
        "gics_sub_industry" | "gsubind" | "sub_industry" => "subindustry".into(),
        "market_cap" | "marketcap" | "mktcap" => "cap".into(),
        _ => key,
    }
}

/// What an expression calls a column that keeps its own name.
pub(in crate::import) fn own_name(key: &str) -> String {
    let is_taken = ["returns", "market", "membership", "true", "false", "nan"].contains(&key)
        || ["open", "high", "low", "close", "volume", "vwap", ADJUSTED_CLOSE].contains(&key);
    match is_taken || !key.starts_with(|c: char| c.is_ascii_alphabetic()) {
        true => format!("file_{key}"),
        false => key.into(),
    }
}
