//! The operations that need only one day of their inputs.

use super::cell::{if_else, where_present};
use super::cross::densify;
use super::{Binary, Buckets, Cross, Grouped, Groups, Largest, Ranker, Unary, vectorised};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Daily {
    Unary(Unary),
    Binary(Binary),
    IfElse,
    /// Its first input, with gaps wherever one of the other two has them.
    WherePresent,
    Bucket(Buckets),
    /// From 1.
    DayNumber,
    Cross(Cross),
    /// Numbers the distinct values from 0, in rising order.
    Densify,
    /// 1 for the stocks with the largest values, and a gap for the others.
    Largest(Largest),
    /// Over a series and its groups.
    Grouped(Grouped),
    /// Over a series, its weights and its groups.
    GroupMean,
}

/// Room that one thread reuses from day to day.
#[derive(Default)]
pub(crate) struct Scratch {
    ranker: Ranker,
    groups: Groups,
}

impl Daily {
    /// An operation with fewer than three inputs ignores the rest.
    pub(crate) fn apply(
        &self,
        day: usize,
        [x, y, z]: [&[f32]; 3],
        symbols: &[String],
        Scratch { ranker, groups }: &mut Scratch,
        out: &mut [f32],
    ) {
        match self {
            Self::Unary(_) | Self::Binary(_) | Self::IfElse | Self::WherePresent => vectorised(
                #[inline(always)]
                || self.apply_by_cell(x, y, z, out),
            ),
            Self::Bucket(buckets) => vectorised(
                #[inline(always)]
                || buckets.apply(x, out),
            ),
            Self::DayNumber => out.fill((day + 1) as f32),
            Self::Cross(op) => vectorised(
                #[inline(always)]
                || op.apply(x, ranker, out),
            ),
            Self::Densify => densify(x, out),
            Self::Largest(largest) => largest.apply(x, symbols, out),
            Self::Grouped(op) => vectorised(
                #[inline(always)]
                || op.apply(x, y, groups, ranker, out),
            ),
            Self::GroupMean => groups.weighted_mean(x, y, z, out),
        }
    }

    /// Whether it works cell by cell, in a few instructions.
    pub(crate) fn is_simple(&self) -> bool {
        matches!(self, Self::Unary(_) | Self::Binary(_) | Self::IfElse | Self::WherePresent)
            && !self.is_costly()
    }

    /// For the four kinds that work cell by cell.
    #[inline(always)]
    pub(crate) fn apply_by_cell(&self, x: &[f32], y: &[f32], z: &[f32], out: &mut [f32]) {
        match self {
            Self::Unary(op) => op.apply(x, out),
            Self::Binary(op) => op.apply(x, y, out),
            Self::IfElse => if_else(x, y, z, out),
            _ => where_present(x, y, z, out),
        }
    }

    pub(crate) fn is_costly(&self) -> bool {
        match self {
            Self::Unary(op) => *op == Unary::Log,
            Self::Binary(op) => matches!(op, Binary::Power | Binary::Quantile(_)),
            Self::IfElse | Self::WherePresent | Self::DayNumber => false,
            Self::Cross(op) => !matches!(op, Cross::Count | Cross::TotalSize),
            Self::Bucket(_)
            | Self::Densify
            | Self::Largest(_)
            | Self::Grouped(_)
            | Self::GroupMean => true,
        }
    }

    /// Whether a gap in its first input is sure to be a gap in its result.
    pub(crate) fn keeps_gaps(&self) -> bool {
        match self {
            Self::Unary(op) => *op != Unary::IsGap,
            Self::Binary(op) => op.keeps_gaps(),
            Self::Cross(op) => !matches!(op, Cross::Count | Cross::TotalSize),
            Self::IfElse
            | Self::WherePresent
            | Self::Densify
            | Self::Largest(_)
            | Self::Grouped(_) => true,
            Self::Bucket(_) | Self::DayNumber | Self::GroupMean => false,
        }
    }
}
