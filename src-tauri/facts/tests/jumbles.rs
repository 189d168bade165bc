//! Whatever a page holds, it can be read and questioned. Questions are put outside the child
//! process, where a panic would stop the whole review.

use alpha_facts::{
    Document, Field, Fund, Labels, Question, Rect, Sheet, Stance, Value, Verdict, Word,
};
use fastrand::Rng;

const WORDS: &str = "Acme World Equity Fund ETF Funds Class A USD Acc Hedged ISIN IE00B4L5Y983 IE00B3RBWM25 Ticker ACME \
    SEDOL B4L60Z9 LEI Launch launched date on the of and share class 25 Sep 2009 01/02/2003 17.Jan..2024 3. Mai aufgelegt \
    Benchmark Index index tracks MSCI S&P 500 100% 60% Net Return until Domicile Ireland in Product Name: Fact sheet facts \
    sub- fund's ( ) (the Index) / : , . - – | • \" * ® ™ é İ ß 中 ½ \u{fffd} ex for comparison not";

fn phrase(random: &mut Rng, words: &[&str]) -> String {
    Vec::from_iter((0..random.usize(0..7)).map(|_| words[random.usize(..words.len())])).join(" ")
}

fn sheet(random: &mut Rng, vocabulary: &[&str]) -> Sheet {
    let (mut words, mut left, mut top, mut size) = (Vec::new(), 20.0, 20.0, 9.0);
    for _ in 0..random.usize(0..150) {
        match random.u8(0..20) {
            0..3 => (left, top) = (20.0, top + 1.2 * size),
            3 => (left, top, size) = (20.0, top + 30.0, [7.0, 9.0, 9.0, 16.0][random.usize(..4)]),
            4 | 5 => left = (left / 100.0_f32).ceil() * 100.0 + 20.0,
            _ => {}
        }
        let text = vocabulary[random.usize(..vocabulary.len())].to_owned();
        let place =
            Rect { left, top, right: left + 0.5 * size * text.len() as f32, bottom: top + size };
        left = place.right + size * [0.0, 0.3, 0.3, 0.3, 0.6][random.usize(..5)];
        let stance = [Stance::Raised, Stance::Turned]
            .get(random.usize(..40))
            .copied()
            .unwrap_or(Stance::Upright);
        words.push(Word { text, place, size, font: u32::from(random.u8(..8) == 0), stance });
    }
    Sheet { width: 595.0, height: 842.0, words, flaw: None }
}

#[test]
fn a_jumble_of_words_is_read_and_what_it_gives_is_never_called_something_else() {
    let (labels, words) = (Labels::built_in(), Vec::from_iter(WORDS.split_whitespace()));
    let mut given = 0;
    for seed in 0..1600 {
        let random = &mut Rng::with_seed(seed);
        let sheets = Vec::from_iter((0..random.usize(0..3)).map(|_| sheet(random, &words)));
        let document = Document::of(sheets, true, &labels);
        let [provider, name, ticker, sought] = [(); 4].map(|()| phrase(random, &words));
        let isin = if random.bool() { "IE00B4L5Y983".into() } else { String::new() };
        let fund = Fund { provider, name, ticker, isin };
        assert!(document.find(&sought).all(|found| !found.places.is_empty()), "seed {seed}");

        for field in
            [Field::Isin, Field::Sedol, Field::Launch, Field::Index, Field::Name, Field::Domicile]
        {
            let ask =
                |value| document.testimony(&Question { fund: fund.clone(), field, value }, &labels);
            ask(Some(Value::Name(sought.clone())));
            let open = ask(None);
            let Some((_, statement)) = Verdict::of(&[&open]).otherwise else { continue };
            let answer = ask(Some(statement.value.clone()));
            assert!(Verdict::of(&[&answer]).otherwise.is_none(), "seed {seed}: {statement:?}");
            given += 1;
        }
    }
    assert!(given > 50, "only {given} values were given");
}
