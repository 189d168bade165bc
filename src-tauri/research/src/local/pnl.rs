//! The PnL of a local run's survivors, kept for the short list at eight bytes a day.

use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension};

use crate::adapter::Pnl;
use crate::{CandidateId, Result};

pub(crate) fn keep(db: &Connection, candidate: &CandidateId, pnl: &Pnl) -> Result<()> {
    let packed = |(day, total): &(Date, f64)| {
        let ([low, high], total) = (day.year().to_le_bytes(), (*total as f32).to_le_bytes());
        [low, high, day.month() as u8, day.day() as u8].into_iter().chain(total)
    };
    let days: Vec<u8> = pnl.iter().flat_map(packed).collect();
    db.prepare_cached("INSERT OR REPLACE INTO local_pnl VALUES (?, ?)")?
        .execute((candidate, days))?;
    Ok(())
}

pub(crate) fn read(db: &Connection, candidate: &CandidateId) -> Result<Option<Pnl>> {
    let mut select = db.prepare_cached("SELECT days FROM local_pnl WHERE candidate_id = ?")?;
    let days: Option<Vec<u8>> = select.query_one([candidate], |row| row.get(0)).optional()?;
    let unpacked = |&[low, high, month, day, ref total @ ..]: &[u8; 8]| {
        let day = Date::new(i16::from_le_bytes([low, high]), month as i8, day as i8).ok()?;
        Some((day, f32::from_le_bytes(*total).into()))
    };
    Ok(days.and_then(|days| days.as_chunks().0.iter().map(unpacked).collect()))
}
