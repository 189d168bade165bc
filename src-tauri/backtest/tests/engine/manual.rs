//! The manual's tables of operators. `UPDATE_EXPECT=1` makes this test write them.

use std::fs;
use std::path::Path;

use alpha_backtest::{Family, OPERATORS};
use expect_test::expect_file;

/// The page is written by hand, except between these.
const START: &str = "\n## The operators\n";
const END: &str = "\n## ";

#[test]
fn the_tables_of_operators_are_current() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference/operators.md");
    let page = fs::read_to_string(&file).unwrap();
    let (before, rest) = page.split_once(START).unwrap();
    let (_, after) = rest.split_once(END).unwrap();
    let mut tables = "\nThese tables are generated from the engine's own list.\n".to_owned();
    for family in OPERATORS.chunk_by(|one, next| one.family == next.family) {
        tables +=
            &format!("\n### {}\n\n| Operator | Gives |\n|---|---|\n", title(family[0].family));
        for operator in family {
            tables += &format!("| `{}` | {} |\n", operator.signature(), operator.summary);
        }
    }
    expect_file![file].assert_eq(&[before, START, &tables, END, after].concat());
}

fn title(family: Family) -> &'static str {
    match family {
        Family::Arithmetic => "Arithmetic",
        Family::Logic => "Logic",
        Family::TimeSeries => "Over time",
        Family::CrossSection => "Across stocks",
        Family::Group => "Within groups",
        Family::Transform => "Buckets and holding",
    }
}
