//! Every operator: its name, its parameters, what it does and what it is computed by.

use super::Family::{self, Arithmetic, CrossSection, Group, Logic, TimeSeries, Transform};
use super::{Operator, Parameter, ParameterKind as Kind};
use crate::compile::Lower;
use crate::kernels::{Binary, Cross, Grouped, Scan, Statistic, Unary};

/// BRAIN's base operators, without the two for vectors.
#[rustfmt::skip]
pub const OPERATORS: &[Operator] = &[
    fixed("abs", Arithmetic, &[X], |c| c.unary(Unary::Abs),
        "The size of x, without its sign."),
    variadic("add", Arithmetic, &[X, Y, FILTER], |c| c.filtered(Binary::Add, 0.0),
        "The sum of the inputs; with filter, a gap counts as 0."),
    fixed("densify", Arithmetic, &[GROUP], |c| c.densify(),
        "The same groups, numbered from 0 each day."),
    fixed("divide", Arithmetic, &[X, Y], |c| c.fold(Binary::Divide),
        "x divided by y, or a gap where y is 0."),
    fixed("inverse", Arithmetic, &[X], |c| c.unary(Unary::Inverse),
        "1 divided by x, or a gap where x is 0."),
    fixed("log", Arithmetic, &[X], |c| c.unary(Unary::Log),
        "The natural logarithm, or a gap where x is 0 or less."),
    variadic("max", Arithmetic, &[X, Y], |c| c.fold(Binary::Max),
        "The largest of the inputs on that day."),
    variadic("min", Arithmetic, &[X, Y], |c| c.fold(Binary::Min),
        "The smallest of the inputs on that day."),
    variadic("multiply", Arithmetic, &[X, Y, FILTER], |c| c.filtered(Binary::Multiply, 1.0),
        "The product of the inputs; with filter, a gap counts as 1."),
    fixed("power", Arithmetic, &[X, Y], |c| c.fold(Binary::Power),
        "x to the power of y."),
    fixed("reverse", Arithmetic, &[X], |c| c.unary(Unary::Negate),
        "x with the opposite sign."),
    fixed("sign", Arithmetic, &[X], |c| c.unary(Unary::Sign),
        "1 where x is above 0, -1 where it is below, and 0 where it is 0."),
    fixed("signed_power", Arithmetic, &[X, Y], |c| c.signed_power(),
        "The size of x to the power of y, with the sign of x."),
    fixed("sqrt", Arithmetic, &[X], |c| c.unary(Unary::Sqrt),
        "The square root, or a gap where x is below 0."),
    variadic("subtract", Arithmetic, &[X, Y, FILTER], |c| c.filtered(Binary::Subtract, 0.0),
        "x less the other inputs; with filter, a gap counts as 0."),

    variadic("and", Logic, &[X, Y], |c| c.fold(Binary::And),
        "1 where no input is 0, and otherwise 0."),
    fixed("equal", Logic, &[X, Y], |c| c.fold(Binary::Equal),
        "1 where x equals y, and otherwise 0."),
    fixed("greater", Logic, &[X, Y], |c| c.fold(Binary::Greater),
        "1 where x is above y, and otherwise 0."),
    fixed("greater_equal", Logic, &[X, Y], |c| c.fold(Binary::GreaterEqual),
        "1 where x is at least y, and otherwise 0."),
    fixed("if_else", Logic, &[series("condition"), X, Y], |c| c.if_else(),
        "x where the condition is not 0, and y where it is 0."),
    fixed("is_nan", Logic, &[X], |c| c.unary(Unary::IsGap),
        "1 where x has a gap, and otherwise 0."),
    fixed("less", Logic, &[X, Y], |c| c.fold(Binary::Less),
        "1 where x is below y, and otherwise 0."),
    fixed("less_equal", Logic, &[X, Y], |c| c.fold(Binary::LessEqual),
        "1 where x is at most y, and otherwise 0."),
    fixed("not", Logic, &[X], |c| c.unary(Unary::Not),
        "1 where x is 0, and otherwise 0."),
    fixed("not_equal", Logic, &[X, Y], |c| c.fold(Binary::NotEqual),
        "1 where x differs from y, and otherwise 0."),
    variadic("or", Logic, &[X, Y], |c| c.fold(Binary::Or),
        "1 where some input is not 0, and otherwise 0."),

    fixed("days_from_last_change", TimeSeries, &[X], |c| c.scan(Scan::DaysFromChange),
        "The days since x last changed, which is 0 on the day of a change."),
    fixed("hump", TimeSeries, &[X, number("hump", "0.01")], |c| c.hump(),
        "x, moving only by steps of a set size, which lowers turnover."),
    fixed("kth_element", TimeSeries, &[X, D, required("k", Kind::Number), IGNORE],
        |c| c.kth_element(),
        "The k-th latest value of the last d days that is not ignored."),
    fixed("last_diff_value", TimeSeries, &[X, D], |c| c.last_diff_value(),
        "The latest value of the last d days that differs from today's."),
    fixed("ts_arg_max", TimeSeries, &[X, D], |c| c.window(Statistic::ArgMax),
        "How many days ago x was highest in the last d days."),
    fixed("ts_arg_min", TimeSeries, &[X, D], |c| c.window(Statistic::ArgMin),
        "How many days ago x was lowest in the last d days."),
    fixed("ts_av_diff", TimeSeries, &[X, D], |c| c.window(Statistic::LessMean),
        "x less its mean over the last d days."),
    fixed("ts_backfill", TimeSeries, &[X, D, number("k", "1"), IGNORE], |c| c.ts_backfill(),
        "x, with a gap filled by the k-th latest value of the last d days."),
    fixed("ts_corr", TimeSeries, &[X, Y, D], |c| c.window(Statistic::Correlation),
        "The correlation of x and y over the last d days."),
    fixed("ts_count_nans", TimeSeries, &[X, D], |c| c.window(Statistic::Gaps),
        "The number of gaps in the last d days."),
    fixed("ts_covariance", TimeSeries, &[Y, X, D], |c| c.window(Statistic::Covariance),
        "The covariance of y and x over the last d days."),
    fixed("ts_decay_linear", TimeSeries, &[X, D, flag("dense")], |c| c.ts_decay_linear(),
        "The mean of the last d days, with the newest day weighted most."),
    fixed("ts_delay", TimeSeries, &[X, D], |c| c.ts_delay(),
        "The value of x d days ago."),
    fixed("ts_delta", TimeSeries, &[X, D], |c| c.ts_delta(),
        "x less its value d days ago."),
    fixed("ts_mean", TimeSeries, &[X, D], |c| c.window(Statistic::Mean),
        "The mean of the last d days."),
    fixed("ts_product", TimeSeries, &[X, D], |c| c.window(Statistic::Product),
        "The product of the last d days."),
    fixed("ts_quantile", TimeSeries, &[X, D, DRIVER], |c| c.ts_quantile(),
        "Today's rank in the last d days, reshaped to a gaussian, cauchy or uniform spread."),
    fixed("ts_rank", TimeSeries, &[X, D, CONSTANT], |c| c.shifted(Statistic::Rank),
        "Today's rank in the last d days, from 0 to 1, plus the constant."),
    fixed("ts_regression", TimeSeries, &[Y, X, D, number("lag", "0"), number("rettype", "0")],
        |c| c.ts_regression(),
        "A line fitted to y against x over the last d days; by default, today's distance from it."),
    fixed("ts_scale", TimeSeries, &[X, D, CONSTANT], |c| c.shifted(Statistic::Scale),
        "Where x lies between the lowest and highest of the last d days, from 0 to 1, plus the constant."),
    fixed("ts_std_dev", TimeSeries, &[X, D], |c| c.window(Statistic::Deviation),
        "The standard deviation of the last d days."),
    fixed("ts_step", TimeSeries, &[required("n", Kind::Number)], |c| c.ts_step(),
        "A counter that rises by n each day."),
    fixed("ts_sum", TimeSeries, &[X, D], |c| c.window(Statistic::Sum),
        "The sum of the last d days."),
    fixed("ts_zscore", TimeSeries, &[X, D], |c| c.window(Statistic::ZScore),
        "How many standard deviations x lies above its mean over the last d days."),

    fixed("normalize", CrossSection, &[X, flag("useStd"), number("limit", "0")], |c| c.normalize(),
        "x less that day's mean; it can also be divided by the standard deviation, and limited."),
    fixed("quantile", CrossSection, &[X, DRIVER, number("sigma", "1")], |c| c.quantile(),
        "The stock's rank that day, reshaped to a gaussian, cauchy or uniform spread."),
    fixed("rank", CrossSection, &[X, number("rate", "2")], |c| c.cross(Cross::Rank),
        "The stock's rank that day, from 0 for the lowest to 1 for the highest."),
    fixed("scale", CrossSection,
        &[X, number("scale", "1"), number("longscale", "1"), number("shortscale", "1")],
        |c| c.scale(),
        "x, scaled so that the sizes of that day's values add up to the scale."),
    fixed("winsorize", CrossSection, &[X, STD], |c| c.winsorize(),
        "x, kept within std standard deviations of that day's mean."),
    fixed("zscore", CrossSection, &[X], |c| c.cross(Cross::ZScore),
        "How many standard deviations x lies above that day's mean."),

    fixed("group_backfill", Group, &[X, GROUP, D, STD], |c| c.group_backfill(),
        "x, with a gap filled by the group's winsorized mean over the last d days."),
    fixed("group_mean", Group, &[X, series("weight"), GROUP], |c| c.group_mean(),
        "The weighted mean of the stock's group."),
    fixed("group_neutralize", Group, &[X, GROUP], |c| c.grouped(Grouped::Neutralize),
        "x less the mean of the stock's group."),
    fixed("group_rank", Group, &[X, GROUP], |c| c.grouped(Grouped::Rank),
        "The stock's rank in its group, from 0 to 1."),
    fixed("group_scale", Group, &[X, GROUP], |c| c.grouped(Grouped::Scale),
        "Where x lies between the lowest and highest of its group, from 0 to 1."),
    fixed("group_zscore", Group, &[X, GROUP], |c| c.grouped(Grouped::ZScore),
        "How many standard deviations x lies above the mean of its group."),

    fixed("bucket", Transform,
        &[X, text("range", "\"\""), text("buckets", "\"\""), flag("skipBegin"), flag("skipEnd"),
            flag("skipBoth"), flag("NaNGroup")],
        |c| c.bucket(),
        "Groups made by cutting x at a range of edges, or at a list of them."),
    fixed("trade_when", Transform, &[series("enter"), X, series("exit")],
        |c| c.scan(Scan::TradeWhen),
        "x on the days when enter is above 0, held until the next such day or until exit is above 0."),
];

const X: Parameter = series("x");
const Y: Parameter = series("y");
const D: Parameter = required("d", Kind::Window);
const GROUP: Parameter = required("group", Kind::Group);
const FILTER: Parameter = flag("filter");
const CONSTANT: Parameter = number("constant", "0");
const STD: Parameter = number("std", "4");
const DRIVER: Parameter = text("driver", "\"gaussian\"");
const IGNORE: Parameter = text("ignore", "\"NaN\"");

const fn fixed(
    name: &'static str,
    family: Family,
    parameters: &'static [Parameter],
    lower: Lower,
    summary: &'static str,
) -> Operator {
    Operator { name, family, parameters, variadic: false, summary, lower }
}

const fn variadic(
    name: &'static str,
    family: Family,
    parameters: &'static [Parameter],
    lower: Lower,
    summary: &'static str,
) -> Operator {
    Operator { name, family, parameters, variadic: true, summary, lower }
}

const fn required(name: &'static str, kind: Kind) -> Parameter {
    Parameter { name, kind, default: None }
}

const fn series(name: &'static str) -> Parameter {
    required(name, Kind::Series)
}

const fn number(name: &'static str, default: &'static str) -> Parameter {
    Parameter { name, kind: Kind::Number, default: Some(default) }
}

const fn flag(name: &'static str) -> Parameter {
    Parameter { name, kind: Kind::Flag, default: Some("false") }
}

const fn text(name: &'static str, default: &'static str) -> Parameter {
    Parameter { name, kind: Kind::Text, default: Some(default) }
}
