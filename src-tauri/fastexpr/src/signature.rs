//! What an operator takes. A catalogue's `definition` is help text, so it is read leniently.

use std::collections::HashMap;
use std::sync::LazyLock;

/// These are known from accepted alphas, and their published definitions mislead.
const OVERRIDES: &str = "
    add multiply: x, y, ..., filter=
    subtract: x, y, ..., filter=
    min max and or: x, y, ...
    if_else: condition, x, y
    ts_backfill: x, d, k=, ignore=
    kth_element: x, d, k, ignore=
    ts_step: n
    bucket: x, range=, buckets=, skipBegin=, skipEnd=, skipBoth=, NaNGroup=";

/// For an operator whose catalogue gives its name and no call.
const USUAL: &str = "
    abs log sqrt sign inverse reverse densify not is_nan zscore days_from_last_change vec_avg vec_sum: x
    divide power signed_power equal not_equal less less_equal greater greater_equal: x, y
    ts_mean ts_sum ts_product ts_std_dev ts_zscore ts_delta ts_delay ts_av_diff: x, d
    ts_arg_max ts_arg_min ts_count_nans last_diff_value: x, d
    ts_rank ts_scale: x, d, constant=
    ts_decay_linear: x, d, dense=
    ts_quantile: x, d, driver=
    ts_corr ts_covariance: x, y, d
    ts_regression: y, x, d, lag=, rettype=
    hump: x, hump=
    rank: x, rate=
    winsorize: x, std=
    normalize: x, useStd=, limit=
    quantile: x, driver=, sigma=
    scale: x, scale=, longscale=, shortscale=
    group_rank group_zscore group_neutralize group_scale: x, group
    group_mean: x, weight, group
    group_backfill: x, group, d, std=
    trade_when: enter, alpha, exit";

static TABLES: LazyLock<[HashMap<&str, Signature>; 2]> = LazyLock::new(|| {
    [OVERRIDES, USUAL].map(|table| {
        let rows = table.lines().filter_map(|line| line.split_once(':'));
        rows.flat_map(|(names, parameters)| {
            names
                .split_whitespace()
                .filter_map(|name| Some((name, Signature::of_parameters(parameters)?)))
        })
        .collect()
    })
});

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Signature {
    /// In lower case, as the options are.
    pub required: Vec<String>,
    pub options: Vec<String>,
    pub variadic: bool,
}

impl Signature {
    /// `None` when unsure. An option counts if either the catalogue or our own table has it.
    pub(crate) fn of(name: &str, definition: &str) -> Option<Self> {
        let [overrides, usual] = &*TABLES;
        let defined = Self::of_definition(name, definition);
        let known = overrides.get(name).or(usual.get(name));
        let mut signature = overrides.get(name).or(defined.as_ref()).or(known)?.clone();
        for option in defined.iter().chain(known).flat_map(|other| &other.options) {
            if !signature.options.contains(option) {
                signature.options.push(option.clone());
            }
        }
        Some(signature)
    }

    pub(crate) fn is_known(name: &str) -> bool {
        TABLES.iter().any(|table| table.contains_key(name))
    }

    /// Only a definition with a single call of that name is understood.
    fn of_definition(name: &str, definition: &str) -> Option<Self> {
        let definition = definition.trim().to_ascii_lowercase();
        let call = definition.strip_prefix(name)?.trim_start().strip_prefix('(')?;
        let mut is_quoted = false;
        let unquoted = call.chars().filter(|c| {
            is_quoted ^= "\"'“”".contains(*c);
            !is_quoted && !"\"'“”".contains(*c)
        });
        let unquoted: String = unquoted.collect();
        let (parameters, rest) = unquoted.split_once(')')?;
        Self::of_parameters(parameters)
            .filter(|_| !parameters.contains('(') && !rest.contains(&format!("{name}(")))
    }

    fn of_parameters(list: &str) -> Option<Self> {
        let is_name =
            |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let mut signature =
            Self { variadic: list.contains("..") || list.contains('…'), ..Self::default() };
        for parameter in list.to_ascii_lowercase().split(',') {
            let (name, default) =
                parameter.split_once('=').map_or((parameter, None), |(n, d)| (n, Some(d.trim())));
            let name = name.trim_matches([' ', '.', '…']).to_owned();
            match default {
                _ if !is_name(&name) || default.is_some_and(|default| default.contains('=')) => {
                    return None;
                }
                _ if name.is_empty() => {}
                // `lookback = d` is a required window that looks like an option.
                None | Some("d") => signature.required.push(name),
                Some(_) => signature.options.push(name),
            }
        }
        Some(signature)
    }
}

pub(crate) fn is_window(parameter: &str) -> bool {
    matches!(parameter, "d" | "lookback" | "days")
}

pub(crate) fn is_group(parameter: &str) -> bool {
    matches!(parameter, "group" | "g")
}
