//! Glyphs become the words that a person sees, and a page that was not read says so.

use std::path::Path;

use alpha_facts::{Flaw, Rect};
use alpha_typeset::pdf;

use super::read;
use crate::read::{Failure, Picture, View, picture};

#[track_caller]
fn check(operators: &str, expected: &str) {
    let page = &read("a.pdf", &pdf(&format!("@{operators}"))).pages[0];
    assert_eq!((&*page.text, page.flaw), (expected, None));
}

fn flaws(content: &[u8]) -> Vec<Option<Flaw>> {
    read("a.pdf", content).pages.iter().map(|page| page.flaw).collect()
}

#[test]
fn odd_but_valid_files_are_read_whole() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/pdf-cases");
    for (file, last_line) in [
        ("curve", "ISIN IE00B4L5Y983"),
        ("formfont", "ISIN"),
        ("glyph_missing_from_map", "ISIN IE00B4L5Y983"),
        ("image", "ISIN IE00B4L5Y983"),
        ("indexed", "ISIN IE00B4L5Y983"),
        ("quote", "ISIN IE00B4L5Y983"),
        ("wrong_startxref", "ISIN IE00B4L5Y983"),
    ] {
        let page = &read("a.pdf", &std::fs::read(cases.join(file).with_extension("pdf")).unwrap())
            .pages[0];
        assert!(page.text.starts_with("Fact sheet"), "{file}: {}", page.text);
        assert_eq!((page.text.lines().last(), page.flaw), (Some(last_line), None), "{file}");
    }
}

#[test]
fn text_that_is_drawn_twice_counts_once() {
    check("BT /R 9 Tf 50 700 Td (Launch date) Tj 0.3 0 Td (Launch date) Tj ET", "Launch date");
    check(
        "BT /R 9 Tf 50 700 Td [(l) 222 (l) (o) 556 (o) (n) 556 (n) (g) 556 (g) ( term)] TJ ET",
        "long term",
    );
    check(
        "BT /R 9 Tf 50 700 Td [(the Fund) 2260 (Fund) 2260 (Fund's aim)] TJ ET",
        "the Fund's aim",
    );
    check("BT /R 9 Tf 50 700 Td (all 1100 fell) Tj ET", "all 1100 fell");
}

#[test]
fn spaced_out_letters_join() {
    check("BT /R 9 Tf 3 Tc 50 700 Td (KEY FACTS) Tj ET", "KEY FACTS");
    check("BT /R 9 Tf 50 700 Td (I S I N   C O D E) Tj ET", "ISIN CODE");
}

#[test]
fn text_that_nobody_sees_does_not_count() {
    let shown = "BT /R 9 Tf 50 700 Td (Shown) Tj ET";
    check(&format!("{shown} BT /R 9 Tf 700 700 Td (Beyond the page) Tj ET"), "Shown");
    check(&format!("{shown} BT /R 9 Tf 3 Tr 50 600 Td (Invisible) Tj ET"), "Shown");
    check(&format!("{shown} 0 0 9 9 re W n BT /R 9 Tf 50 600 Td (Clipped) Tj ET"), "Shown");
}

#[test]
fn a_raised_mark_leaves_no_gap_and_no_digit() {
    check(
        "BT /R 9 Tf 50 700 Td (Russell 2000) Tj /R 6 Tf 3 Ts (1,2) Tj /R 9 Tf 0 Ts ( Index) Tj ET",
        "Russell 2000 Index",
    );
}

#[test]
fn a_justified_line_is_one_line_and_a_parted_word_one_word() {
    check("BT /R 9 Tf 12 Tw 50 700 Td (The fund was launched) Tj ET", "The fund was launched");
    check(
        "BT /R 9 Tf 50 700 Td (The fund follows its bench-) Tj 0 -11 Td (mark closely.) Tj ET",
        "The fund follows its benchmark closely.",
    );
}

#[test]
fn words_that_are_drawn_later_take_their_place() {
    check(
        "BT /R 9 Tf 50 700 Td (The) Tj 39 0 Td (closed) Tj /B 9 Tf -21 0 Td (fund) Tj ET",
        "The fund closed",
    );
}

#[test]
fn a_page_that_is_mostly_picture_is_named() {
    let lines = "q 200 0 0 8 50 700 cm /Image Do Q ".repeat(40);
    let sketch = format!(
        "Words alone\n---\nPage two\n@595 0 0 842 0 0 cm /Image Do\n---\nPage three\n@{lines}\n---\nWith a logo\n@40 0 0 40 0 0 cm /Image Do"
    );
    assert_eq!(flaws(&pdf(&sketch)), [None, Some(Flaw::Picture), Some(Flaw::Picture), None]);
}

#[test]
fn a_page_that_fails_keeps_its_number() {
    let whole = pdf("One\n---\nTwo\n---\nThree");
    let at = whole.windows(10).position(|bytes| bytes == b"/Contents ").unwrap() + 10;
    let broken = [&whole[..at], b"0", &whole[at + 1..]].concat();
    assert_eq!(flaws(&broken), [Some(Flaw::Failed), None, None]);
}

#[test]
fn a_page_with_letters_that_have_no_meaning_is_partly_read() {
    assert_eq!(
        flaws(&pdf(r"@BT /R 9 Tf 50 700 Td (ISIN ) Tj /X 9 Tf (abcde) Tj ET")),
        [Some(Flaw::PartlyRead)]
    );
}

#[test]
fn a_picture_has_the_size_that_is_asked_for_and_a_web_page_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |name: &str, content: &[u8], page| {
        std::fs::write(folder.path().join(name), content).unwrap();
        let area = Some(Rect { left: 20.0, top: 20.0, right: 120.0, bottom: 70.0 });
        picture(&folder.path().join(name), View { page, area, scale: 2.0 }).unwrap()
    };
    let [blank, inked] =
        ["", "Words"].map(|sketch| draw("a.pdf", &pdf(sketch), 1).unwrap().into_bytes());
    assert_eq!(inked[16..24], [0, 0, 0, 200, 0, 0, 0, 100]);
    assert!(inked.len() > blank.len());
    assert_eq!(draw("a.pdf", &pdf("Words"), 2), Err(Failure::NoSuchPage));

    let Ok(Picture::Svg(svg)) = draw("a.html", b"<p>&lt;script&gt;<script>hidden</script>", 1)
    else {
        panic!("no SVG")
    };
    assert!(
        svg.contains("&lt;script&gt;") && !svg.contains("<script") && !svg.contains("hidden"),
        "{svg}"
    );
}
