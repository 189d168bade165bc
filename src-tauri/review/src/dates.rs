//! Reading a date however people have spelt it, without guessing.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// With a hyphen for any separator.
const FORMATS: [(&str, Option<DateOrder>); 8] = [
    ("%Y-%m-%d", None),
    ("%Y%m%d", None),
    ("%d-%b-%Y", None),
    ("%d-%B-%Y", None),
    ("%b-%d-%Y", None),
    ("%B-%d-%Y", None),
    ("%d-%m-%Y", Some(DateOrder::DayFirst)),
    ("%m-%d-%Y", Some(DateOrder::MonthFirst)),
];

/// The days that `text` can mean: two if it does not tell the day from the month and `order` is not
/// known, and none if its year has only two digits.
pub(crate) fn meanings(text: &str, order: Option<DateOrder>) -> Vec<Date> {
    let fitting =
        readings(text).filter(|&(own, _)| own.is_none() || order.is_none() || own == order);
    Vec::from_iter(BTreeSet::from_iter(fitting.map(|(_, day)| day)))
}

/// The order that these dates show between them, as 25/12/2020 does, unless they show both.
pub(crate) fn order_shown<'a>(texts: impl Iterator<Item = &'a str>) -> Option<DateOrder> {
    let shown = texts.filter_map(|text| match Vec::from_iter(readings(text))[..] {
        [(order, _)] => order,
        _ => None,
    });
    let mut shown = BTreeSet::from_iter(shown);
    shown.pop_first().filter(|_| shown.is_empty())
}

fn readings(text: &str) -> impl Iterator<Item = (Option<DateOrder>, Date)> {
    const MIDNIGHT: [&str; 7] =
        ["T00:00:00Z", "T00:00:00", " 00:00:00", " 00:00", " 0:00:00", " 0:00", " 12:00:00 AM"];
    let text = text.trim();
    let day = MIDNIGHT.iter().find_map(|time| text.strip_suffix(time)).unwrap_or(text);
    let parts = day.split(['.', '/', '-', ' ', ',']).filter(|part| !part.is_empty());
    let day = Vec::from_iter(parts).join("-");
    FORMATS.into_iter().filter_map(move |(format, order)| {
        let is_whole = format.contains('-') || day.len() == 8;
        Some((
            order,
            Date::strptime(format, &day).ok().filter(|day| is_whole && day.year() >= 1000)?,
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::DateOrder::*;
    use super::*;

    #[test]
    fn a_date_means_one_day_only_where_nothing_is_guessed() {
        for (text, order, days) in [
            ("2010/5/19", None, "2010-05-19"),
            ("20100519", None, "2010-05-19"),
            ("19 MAY 2010", Some(MonthFirst), "2010-05-19"),
            ("September 3, 2010", None, "2010-09-03"),
            ("5/19/2010 0:00", None, "2010-05-19"),
            ("04.04.2015", None, "2015-04-04"),
            ("03/04/2015", None, "2015-03-04 2015-04-03"),
            ("03/04/2015", Some(DayFirst), "2015-04-03"),
            ("5/19/2010", Some(DayFirst), ""),
            ("19/05/10", None, ""),
            ("40317", None, ""),
            ("2010-02-30", None, ""),
        ] {
            assert_eq!(
                Vec::from_iter(meanings(text, order).iter().map(Date::to_string)).join(" "),
                days,
                "{text}"
            );
        }
    }

    #[test]
    fn one_telling_date_gives_the_order_unless_another_contradicts_it() {
        let order = |texts: &[&str]| order_shown(texts.iter().copied());
        assert_eq!(order(&["03/04/2015", "2010-05-19"]), None);
        assert_eq!(order(&["03/04/2015", "25/12/2020"]), Some(DayFirst));
        assert_eq!(order(&["12/25/2020", "25/12/2020"]), None);
    }
}
