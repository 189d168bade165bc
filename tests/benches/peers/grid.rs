//! The grid on a million rows, beside a thousand.

use alpha_tests::{Home, Window};
use serde_json::json;

use crate::figures::{self, Figures, turns};

const SIZES: [u32; 2] = [1_000_000, 1000];
const ROUNDS: usize = 5;
const STEPS: [&str; 5] =
    ["its first rows", "its count", "its last row", "a jump with the scroll bar", "a sort"];
/// Each step is timed until its result has been painted.
const TIMES: &str = "
    const [rows] = arguments;
    const find = (selector, text) => [...document.querySelectorAll(selector)].find((one) => one.textContent === text);
    const timed = async (act, selector, text) => {
        const started = performance.now();
        act();
        while (!find(selector, text)) await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return performance.now() - started;
    };
    const [cell, grid] = ['[role=gridcell]', () => document.querySelector('[role=grid]')];
    const toTheEnd = new KeyboardEvent('keydown', { key: 'End', ctrlKey: true, bubbles: true });
    const first = await timed(() => find('nav button', 'Tables').click(), cell, 'T1');
    return [
        first,
        first + await timed(() => {}, 'strong', `${rows.toLocaleString('en')} rows`),
        await timed(() => grid().dispatchEvent(toTheEnd), cell, `T${rows}`),
        await timed(() => { grid().scrollTop = (grid().scrollHeight - grid().clientHeight) / 2 }, cell, `T${rows / 2}`),
        await timed(() => find('button', 'Price').click(), `[aria-rowindex='2'] ${cell}`, `T${rows}`),
    ]";

/// It has one pair of sizes.
pub(crate) fn run(scale: u32) {
    if scale > 1 {
        return;
    }
    let homes = SIZES.map(|rows| {
        let home = Home::with_origin(&format!(
            "CREATE TABLE Trade (Id INTEGER PRIMARY KEY, Code TEXT, Price REAL, Desk TEXT, Note TEXT);
             WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT {rows})
             INSERT INTO Trade SELECT i, 'T' || i, i * 7919 % {rows}, 'Desk ' || (i % 12), hex(randomblob(20)) FROM n"
        ));
        home.run(["sync"]).ok();
        home
    });
    let mut times = <[[Figures; 2]; STEPS.len()]>::default();
    for turn in (0..ROUNDS).flat_map(|round| turns(round, 2)) {
        let window = Window::open(&homes[turn]);
        let taken = window.sees("nav", "Tables").script(TIMES, json!([SIZES[turn]]));
        (0..STEPS.len()).for_each(|step| times[step][turn].add(taken[step].as_f64().unwrap()));
    }
    for (step, [large, small]) in STEPS.iter().zip(&times) {
        figures::print(
            &format!("A grid of a million rows, and of a thousand: {step}"),
            "ms",
            large,
            small,
        );
    }
}
