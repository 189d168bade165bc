//! What holds for any expression on any prices. The seed is fixed, so a failure can be repeated.

use alpha_backtest::{Cancel, Engine, OPERATORS, Panel, Settings, Universe};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::generate::{Market, Tree, any_settings, arithmetic, call, leaf, market, tree};
use crate::reference;
use crate::support::{Table, exact, is_near, panel, program, signal, trial};

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for a longer or another run.
fn config(cases: u32) -> Config {
    let given = Config { failure_persistence: None, ..Config::default() };
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { given.cases } else { cases };
    let rng_seed =
        if given.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { given.rng_seed };
    Config { cases, rng_seed, ..given }
}

/// Each call is given the engine's own values for its inputs. Otherwise a difference in the last
/// digit of one could reorder a rank, and nothing above it could be compared.
fn agree(
    tree: &Tree,
    panel: &Panel,
    members: &[Vec<bool>],
    settings: &Settings,
) -> Result<Table, TestCaseError> {
    let found = signal(panel, &tree.to_string(), settings);
    if let Tree::Call(call) = tree {
        let inputs = call.inputs.iter().map(|input| agree(input, panel, members, settings));
        let wanted =
            reference::apply(call, &inputs.collect::<Result<Vec<_>, _>>()?, members, settings);
        for (day, (found, wanted)) in found.iter().zip(&wanted).enumerate() {
            for (at, (&found, &wanted)) in found.iter().zip(wanted).enumerate() {
                let is_same = is_near(found, wanted, 1e-4);
                prop_assert!(
                    is_same,
                    "{tree} on day {day} of symbol {at} is {found}, not {wanted}"
                );
            }
        }
    }
    Ok(found)
}

fn agree_on(tree: &Tree, market: Market, settings: &Settings) -> Result<(), TestCaseError> {
    let members = reference::members(&market.tables(), settings.universe);
    agree(tree, &market.panel(), &members, settings).map(drop)
}

#[test]
fn each_operator_agrees_with_the_reference() {
    for operator in OPERATORS {
        let cases = (call(operator.name, leaf()), market(), any_settings());
        let mut runner = TestRunner::new(config(12));
        runner.run(&cases, |(tree, market, settings)| agree_on(&tree, market, &settings)).unwrap();
    }
}

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn nested_calls_agree_with_the_reference(tree in tree(), market in market(), settings in any_settings()) {
        agree_on(&tree, market, &settings)?;
    }

    #[test]
    fn arithmetic_on_long_rows_agrees_with_the_reference(tree in arithmetic(), symbols in 128..300usize, seed: u64) {
        agree_on(&tree, Market { days: 12, symbols, gaps_in_ten: 1, seed }, &Settings::default())?;
    }

    #[test]
    fn the_pnl_agrees_with_the_reference(tree in leaf(), market in market(), settings in any_settings()) {
        let (panel, text) = (market.panel(), tree.to_string());
        let wanted = reference::pnl(&market.tables(), &signal(&panel, &text, &settings), &settings);
        let first_trade = wanted.iter().position(|&(_, traded)| traded > 0.0).unwrap_or(0);
        let found = trial(&panel, &text, &settings);
        prop_assert_eq!(found.pnl.len(), wanted.len() - first_trade);
        prop_assert_eq!(found.first_day + found.pnl.len(), market.days);
        for (day, (pnl, traded)) in wanted[first_trade..].iter().enumerate() {
            prop_assert!((found.pnl[day] - pnl).abs() < 1.0, "{} is not {pnl}", found.pnl[day]);
            prop_assert!((found.traded[day] - traded).abs() < 1.0);
        }
    }

    /// Long rows take another path, whose speed depends on their shape. Their ranks must not.
    #[test]
    fn ranks_are_exact_however_the_values_lie(length in 100..700usize, shape in 0..6, gaps in 0..10u8, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut draw = |at: usize| match shape {
            _ if random.u8(..10) < gaps => f32::NAN,
            0 => random.f32(),
            1 => f32::from_bits(random.u32(..)),
            2 => [0.0, -0.0, 1.0, f32::MAX, f32::MIN, 1e-45][random.usize(..6)],
            3 => random.f32() + 1e6 * f32::from(random.u8(..3)),
            4 => f32::from_bits(1f32.to_bits() + random.u32(..40)),
            _ => at as f32,
        };
        let rows: Table = (0..3).map(|_| (0..length).map(|at| draw(at).into()).collect()).collect();
        let (panel, settings) = (panel(&[("x", rows)]), Settings::default());
        let wanted = signal(&panel, "x", &settings).into_iter().map(|row| {
            let among: Vec<_> = row.iter().copied().filter(|x| !x.is_nan()).collect();
            row.iter().map(|&x| f64::from(reference::rank(x, &among) as f32)).collect()
        });
        prop_assert_eq!(exact(&signal(&panel, "rank(x)", &settings)), exact(&wanted.collect::<Table>()));
    }

    #[test]
    fn cutting_off_the_future_changes_nothing(tree in tree(), market in market(), settings in any_settings(), cut in 0.0..1.0) {
        let days = 3 + ((market.days - 3) as f64 * cut) as usize;
        let (mut tables, text) = (market.tables(), tree.to_string());
        tables.iter_mut().for_each(|(_, table)| table.truncate(days));
        let whole = market.panel();
        let settings = Settings { from: Some(whole.dates()[0]), ..settings };
        for short in [panel(&tables), whole.first_days(days)] {
            prop_assert_eq!(exact(&signal(&short, &text, &settings)), exact(&signal(&whole, &text, &settings)[..days]));
            prop_assert!(trial(&whole, &text, &settings).pnl.starts_with(&trial(&short, &text, &settings).pnl));
        }
    }

    #[test]
    fn the_order_of_the_symbols_changes_nothing(tree in tree(), market in market(), settings in any_settings()) {
        let mut order: Vec<_> = (0..market.symbols).collect();
        fastrand::Rng::with_seed(market.seed).shuffle(&mut order);
        let shuffled = |table: Table| table.iter().map(|row| order.iter().map(|&at| row[at]).collect()).collect::<Table>();
        let tables: Vec<_> = market.tables().into_iter().map(|(name, table)| (name, shuffled(table))).collect();
        let (before, after, text) = (market.panel(), panel(&tables), tree.to_string());
        // Here the names stay where they were, so they would break a tie for the universe otherwise.
        let settings = Settings { universe: Universe::All, ..settings };
        prop_assert_eq!(exact(&signal(&after, &text, &settings)), exact(&shuffled(signal(&before, &text, &settings))));
        let (before, after) = (trial(&before, &text, &settings), trial(&after, &text, &settings));
        prop_assert_eq!(before.first_day, after.first_day);
        prop_assert!(before.pnl.iter().zip(&after.pnl).all(|(before, after)| (before - after).abs() < 0.01));
    }
}

/// The panel is large enough for its days to be shared out differently each time.
#[test]
fn the_number_of_threads_changes_no_bit() {
    let panel = Market { days: 1100, symbols: 180, gaps_in_ten: 1, seed: 1 }.panel();
    let pools = [1, 2, 5]
        .map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut runner = TestRunner::new(config(40));
    let outcome = runner.run(&(tree(), any_settings()), |(tree, settings)| {
        let program = program(&panel, &tree.to_string(), &settings);
        let [one, two, five] = pools.each_ref().map(|pool| {
            pool.install(|| {
                Engine::new(panel.clone()).backtest(&program, &Cancel::default()).unwrap()
            })
        });
        prop_assert!(one == two && one == five);
        Ok(())
    });
    outcome.unwrap();
}
