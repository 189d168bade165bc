#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

use std::collections::HashMap;

use alpha_fastexpr::{Catalogue, Fields, Operators, canonical, check};
use fastrand::Rng;

#[test]
fn only_the_safe_rewrites_merge() {
    let same = [
        ("rank(ts_delta(px, 3))", "RANK( ts_delta(px,3) ) ; # again"),
        ("a = f(x, p=1, q=\"s\");\r\na", "a=F(x,q=\"s\",/**/p=1);a"),
        ("x * 0.5 + 2", "((x) * .50) + 2.0"),
        ("winsorize(x, std=4)", "winsorize(x, std=4.0)"),
        ("a + b + c", "(a + b) + c"),
        ("a + b * c < d", "(a + (b * c)) < d"),
        ("f(a ^ b)", "f((a ^ (b)))"),
    ];
    let different = [
        ("px", "Px"),
        ("ts_mean(x, 20)", "ts_mean(x, 20.0)"),
        ("n = 20; f(x, n)", "n = 20.0; f(x, n)"),
        ("a + b", "add(a, b)"),
        ("a + b", "b + a"),
        ("a ? b : c", "if_else(a, b, c)"),
        ("rank(x)", "rank(x, rate=2)"),
        ("a = x; a", "b = x; b"),
        ("a = x; y", "y"),
        ("a + b + c", "a + (b + c)"),
        ("!(a < b)", "a >= b"),
        ("--x", "x"),
        ("-rank(x)", "rank(-x)"),
        ("f(r=\"0, 1\")", "f(r=\"0,1\")"),
        ("f(r=\"a#b\")", "f(r=\"a#c\")"),
        ("-x ^ 2", "(-x) ^ 2"),
        ("a ^ b ^ c", "a ^ (b ^ c)"),
        ("a < b < c", "(a < b) < c"),
        ("a ? b : c ? d : e", "a ? b : (c ? d : e)"),
        ("x * 10", "x * 100"),
        ("x * 0.1", "x * 0.10000000000000000001"),
        ("x * 1.5", "x * 15"),
    ];
    for (pairs, expected) in [(&same[..], true), (&different[..], false)] {
        for (a, b) in pairs {
            assert_eq!(canonical(a).unwrap() == canonical(b).unwrap(), expected, "{a} and {b}");
        }
    }
    assert_eq!(canonical("a b"), None);
}

/// A meaning, which [`spell`] can write in many ways.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Tree {
    Field(char),
    Tenths(u8),
    Call(&'static str, Vec<Tree>, Option<[u8; 2]>),
    Negated(Box<Tree>),
    Binary(Box<Tree>, &'static str, Box<Tree>),
}

fn grow(rng: &mut Rng, depth: u8) -> Tree {
    match rng.u8(..if depth == 0 { 2 } else { 6 }) {
        0 => Tree::Field(rng.char('a'..='c')),
        1 => Tree::Tenths(rng.u8(1..4)),
        2 => Tree::Negated(grow(rng, depth - 1).into()),
        3 => {
            let inputs = (0..rng.u8(1..3)).map(|_| grow(rng, depth - 1)).collect();
            Tree::Call(
                ["rank", "ts_mean"][rng.usize(..2)],
                inputs,
                rng.bool().then(|| [rng.u8(..2), rng.u8(..2)]),
            )
        }
        _ => Tree::Binary(
            grow(rng, depth - 1).into(),
            ["&&", "+", "-", "*", "/"][rng.usize(..5)],
            grow(rng, depth - 1).into(),
        ),
    }
}

/// Parentheses are written where `tightest` demands them, and at random elsewhere.
fn spell(tree: &Tree, tightest: u8, rng: &mut Rng) -> String {
    let gap = |rng: &mut Rng| ["", " ", "\r\n", " /* note */ ", " # note\n", "\t"][rng.usize(..6)];
    let (level, text) = match tree {
        Tree::Field(name) => (9, name.to_string()),
        Tree::Tenths(digit) => {
            (9, format!("{}.{digit}{}", "0".repeat(rng.usize(..3)), "0".repeat(rng.usize(..3))))
        }
        Tree::Negated(inner) => (8, format!("-{}", spell(inner, 8, rng))),
        Tree::Call(name, inputs, options) => {
            let mut parts: Vec<_> = inputs.iter().map(|input| spell(input, 0, rng)).collect();
            let mut named: Vec<_> =
                options.iter().flat_map(|[p, q]| [format!("p={p}"), format!("q = {q}")]).collect();
            rng.shuffle(&mut named);
            parts.extend(named);
            (
                9,
                format!(
                    "{}{}({})",
                    if rng.bool() { name.to_uppercase() } else { name.to_string() },
                    gap(rng),
                    parts.join(",")
                ),
            )
        }
        Tree::Binary(left, symbol, right) => {
            let level = match *symbol {
                "&&" => 1,
                "+" | "-" => 2,
                _ => 3,
            };
            (level, format!("{}{symbol}{}", spell(left, level, rng), spell(right, level + 1, rng)))
        }
    };
    let text = if level < tightest || rng.u8(..5) == 0 { format!("({text})") } else { text };
    format!("{}{text}{}", gap(rng), gap(rng))
}

#[test]
fn respelling_keeps_the_identity_and_any_other_meaning_alters_it() {
    let mut rng = Rng::with_seed(4);
    let mut meanings = HashMap::new();
    for _ in 0..10_000 {
        let tree = grow(&mut rng, 3);
        let [one, other] = ["", ";"].map(|end| spell(&tree, 0, &mut rng) + end);
        let identity = canonical(&one).unwrap_or_else(|| panic!("{one:?} does not parse"));
        assert_eq!(Some(&identity), canonical(&other).as_ref(), "{one:?} and {other:?}");
        assert_eq!(*meanings.entry(identity).or_insert_with(|| tree.clone()), tree);
    }
    assert!(meanings.len() > 3000);
}

#[test]
fn no_input_panics_and_every_finding_is_inside_the_text() {
    let pieces: Vec<_> = "rank ts_mean vec_avg a v sector d 1 .5 1e - + * / ^ % < > = ! ? : ; , ( ) ( ) \" ' # /* */ // { } . é 📈 \0 \n \r"
        .split(' ').chain([" "]).collect();
    let operators =
        Operators::new([("rank", "rank(x, d=1)"), ("ts_mean", ""), ("vec_avg", "vec_avg(“")]);
    let catalogue = Catalogue {
        operators: Some(operators),
        fields: Some(Fields::new([("a", "MATRIX"), ("v", "VECTOR")])),
    };
    let mut rng = Rng::with_seed(7);
    for round in 0..30_000 {
        let mut text =
            if round % 2 == 0 { spell(&grow(&mut rng, 2), 0, &mut rng) } else { String::new() };
        for _ in 0..rng.usize(..if text.is_empty() { 12 } else { 3 }) {
            text.insert_str(
                text.floor_char_boundary(rng.usize(..=text.len())),
                pieces[rng.usize(..pieces.len())],
            );
        }
        let findings = check(&text, &catalogue);
        assert!(canonical(&text).is_some() || findings[0].is_error(), "{text:?}");
        for finding in findings {
            let line = text.split('\n').nth(finding.line as usize - 1).unwrap();
            assert!(finding.column as usize <= line.chars().count() + 1, "{text:?}");
        }
    }
}
