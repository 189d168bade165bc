//! Giving each column its role, and the table its kind.

use std::collections::BTreeSet;

use super::header::Head;
use super::role::{Role, key};
use super::{Heading, SHOWN_ROWS, TableKind};
use crate::import::Choices;
use crate::import::cell::date::{Written, is_date};
use crate::import::cell::number::is_number;

/// A person's choice comes first, then the header, then what the cells look like.
pub(super) fn assign(head: &Head, kind: Option<TableKind>, choices: &Choices) -> Vec<Heading> {
    let heading = |(at, header): (usize, &String)| {
        let key = key(header);
        let role = choices.role(&key).unwrap_or_else(|| guess(head, at, &key, kind));
        let samples = head.cells(at).take(SHOWN_ROWS).map(|cell| format!("{cell:.40}")).collect();
        Heading { header: header.clone(), key, role, symbol: None, samples }
    };
    let mut columns = Vec::from_iter(head.headers().iter().enumerate().map(heading));
    let is_dated =
        |role: Role| role == Role::Date || role.is_date() && kind != Some(TableKind::Prices);
    if !columns.iter().any(|column| is_dated(column.role)) {
        // pandas leaves the column of dates unnamed, and yfinance heads it `Price`.
        let is_free = |at: &usize| choices.role(&columns[*at].key).is_none();
        if let Some(at) = (0..columns.len()).filter(is_free).find(|&at| head.is_mostly(at, is_date))
        {
            columns[at].role = Role::Date;
        }
    }
    columns
}

fn guess(head: &Head, at: usize, key: &str, kind: Option<TableKind>) -> Role {
    let is_empty = head.values(at).next().is_none();
    let has_dates = || head.is_mostly(at, |cell| Written::read(cell.as_bytes()).is_some());
    let is_of_prices = kind == Some(TableKind::Prices);
    match Role::of(key) {
        Some((Role::Date, 0)) => return Role::Date,
        Some((Role::Date, 2)) if !has_dates() => return Role::Ignore,
        Some((Role::Date, _)) if has_dates() => return Role::Date,
        Some((role, _)) if role.is_date() && !is_of_prices && (is_empty || has_dates()) => {
            return role;
        }
        // In a table with a column for each symbol, these may be symbols.
        Some((Role::Symbol, 1..)) if is_of_prices && head.is_mostly(at, has_decimals) => {}
        Some((Role::Member, _)) if is_of_prices => {}
        Some((role, _)) if !role.is_date() => return role,
        _ => {}
    }
    if is_empty || head.is_mostly(at, is_number) {
        return Role::Number;
    }
    // Text that is new on nearly every row is a remark, and divides the symbols into no groups.
    let (rows, labels) = (head.values(at).count(), BTreeSet::from_iter(head.values(at)).len());
    let is_remark = rows > 50 && 10 * labels > 9 * rows && kind != Some(TableKind::Groups);
    if is_remark || head.is_mostly(at, is_date) { Role::Ignore } else { Role::Group }
}

fn has_decimals(cell: &str) -> bool {
    let decimals = cell.rsplit_once(['.', ',']).map(|(_, decimals)| decimals);
    is_number(cell)
        && decimals.is_some_and(|it| it != "0" && it.len() != 3 && !it.contains(['e', 'E']))
}

pub(super) fn kind_of(columns: &[Heading]) -> TableKind {
    let has = |role| columns.iter().any(|column| column.role == role);
    let has_numbers = columns.iter().any(|column| column.role.is_number());
    let has_close = columns.iter().any(|column| column.role.is_close());
    if !has(Role::Symbol) && (has_numbers || !has(Role::Group)) || has_close && has(Role::Date) {
        TableKind::Prices
    } else if has(Role::PeriodEnd) || has(Role::Filed) {
        TableKind::Accounts
    } else if has(Role::Member) || has(Role::To) && !has(Role::Group) {
        TableKind::Membership
    } else if has(Role::Group) && !(has_numbers && has(Role::Date)) {
        TableKind::Groups
    } else if has_numbers {
        TableKind::Prices
    } else {
        TableKind::Membership
    }
}

/// Leaves each column only a role that this kind of table has.
pub(super) fn fit_to_side_table(columns: &mut [Heading], kind: TableKind, choices: &Choices) {
    if !columns.iter().any(|column| column.role == Role::Symbol) {
        let is_free = |it: &&mut Heading| {
            choices.role(&it.key).is_none()
                && !it.role.is_date()
                && !it.samples.concat().is_empty()
                && Role::of(&it.key).is_none()
        };
        columns.iter_mut().find(is_free).into_iter().for_each(|first| first.role = Role::Symbol);
    }
    let has_groups = columns.iter().any(|column| column.role == Role::Group);
    let has_period = columns.iter().any(|column| column.role == Role::PeriodEnd);
    for column in columns {
        column.role = match (kind, column.role) {
            (_, Role::Symbol) => Role::Symbol,
            (TableKind::Accounts, Role::Date | Role::To) if !has_period => Role::PeriodEnd,
            (TableKind::Accounts, role @ (Role::PeriodEnd | Role::Filed | Role::Shares)) => role,
            (TableKind::Accounts, role) if role.is_number() => Role::Number,
            (TableKind::Groups, Role::Number) if !has_groups => Role::Group,
            (
                TableKind::Groups,
                role @ (Role::Group | Role::Number | Role::Shares | Role::From | Role::To),
            ) => role,
            (TableKind::Groups, Role::Date) => Role::From,
            (TableKind::Membership, role @ (Role::Date | Role::From | Role::To | Role::Member)) => {
                role
            }
            _ => Role::Ignore,
        };
        // The day on which a stock joined an index is not the day on which it got its sector.
        if kind == TableKind::Groups
            && column.key.contains("added")
            && choices.role(&column.key).is_none()
        {
            column.role = Role::Ignore;
        }
    }
}

/// Of the columns that claim one role, the best keeps it.
pub(super) fn keep_one_of_each(columns: &mut [Heading], choices: &Choices) {
    let rank = |column: &Heading| match choices.role(&column.key) {
        Some(_) => 0,
        None => Role::of(&column.key).map_or(u8::MAX, |(_, rank)| rank + 1),
    };
    let mut order = Vec::from_iter(0..columns.len());
    order.sort_by_cached_key(|&at| rank(&columns[at]));
    let mut taken = Vec::new();
    for at in order {
        let column = &mut columns[at];
        if column.symbol.is_some()
            || matches!(column.role, Role::Number | Role::Group | Role::Ignore)
        {
            continue;
        }
        match taken.contains(&column.role) {
            true => column.role = if column.role.is_number() { Role::Number } else { Role::Ignore },
            false => taken.push(column.role),
        }
    }
}
