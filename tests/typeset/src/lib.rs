//! Makes a PDF that looks like a sketch of it in plain text.
//!
//! Two spaces or more part cells, and each cell starts at its own column. A cell that begins with
//! `# ` is a title, one with `## ` a heading, and one with `*` is bold. A line of `---` ends a page.
//! A line that begins with `@` holds PDF operators, for what a sketch cannot show; there `/R` and
//! `/B` are the fonts, `/X` is one whose glyphs stand for no letters, and `/Image` is a grey picture.

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

const PAGE: Rect = Rect { x1: 0.0, y1: 0.0, x2: 595.0, y2: 842.0 };
const MARGIN: f32 = 36.0;
const COLUMN: f32 = 5.4;
const LEADING: f32 = 1.3;

/// The order in which a page's cells are drawn, which a reader must not depend on.
#[derive(Debug, Clone, Copy)]
pub enum Order {
    ByRows,
    ByColumns,
}

struct Cell<'a> {
    column: usize,
    baseline: f32,
    size: f32,
    font: Name<'static>,
    text: &'a str,
}

pub fn pdf(sketch: &str) -> Vec<u8> {
    pdf_in(Order::ByRows, sketch)
}

pub fn pdf_in(order: Order, sketch: &str) -> Vec<u8> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let least = sketch.lines().filter(|line| !line.trim().is_empty()).map(indent).min();
    let lines: Vec<_> = sketch
        .lines()
        .map(|line| line.get(least.unwrap_or_default()..).unwrap_or_default())
        .collect();
    let pages: Vec<_> =
        lines.split(|&line| line == "---").map(|lines| content(lines, order)).collect();

    let [catalog, tree, regular, bold, cipher, image] = [1, 2, 3, 4, 5, 6].map(Ref::new);
    let ids: Vec<_> = (0..pages.len() as i32)
        .map(|page| [7, 8].map(|first| Ref::new(first + 2 * page)))
        .collect();
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(ids.iter().map(|&[page, _]| page)).count(ids.len() as i32);
    for (id, name) in [(regular, "Helvetica"), (bold, "Helvetica-Bold")] {
        pdf.type1_font(id)
            .base_font(Name(name.as_bytes()))
            .encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut font = pdf.type1_font(cipher);
    font.base_font(Name(b"Helvetica")).first_char(b'a').last_char(b'z').widths([500.0; 26]);
    font.encoding_custom().differences().consecutive(b'a', [Name(b"nameless"); 26]);
    drop(font);
    pdf.image_xobject(image, &[128])
        .width(1)
        .height(1)
        .bits_per_component(8)
        .color_space()
        .device_gray();
    for ([id, stream], content) in ids.into_iter().zip(pages) {
        pdf.stream(stream, &content);
        let mut page = pdf.page(id);
        let mut resources = page.parent(tree).media_box(PAGE).contents(stream).resources();
        resources.fonts().pair(Name(b"R"), regular).pair(Name(b"B"), bold).pair(Name(b"X"), cipher);
        resources.x_objects().pair(Name(b"Image"), image);
    }
    pdf.finish()
}

fn content(lines: &[&str], order: Order) -> Vec<u8> {
    let (mut cells, mut baseline) = (Vec::new(), PAGE.y2 - MARGIN);
    for line in lines.iter().filter(|line| !line.starts_with('@')) {
        let row = row(line);
        baseline -= LEADING * row.iter().map(|cell| cell.size).fold(9.0, f32::max);
        cells.extend(row.into_iter().map(|cell| Cell { baseline, ..cell }));
    }
    if matches!(order, Order::ByColumns) {
        cells.sort_by_key(|cell| cell.column);
    }
    let encoded = |text| encoding_rs::WINDOWS_1252.encode(text).0;
    let mut content = Content::new();
    for Cell { column, baseline, size, font, text } in cells {
        let left = MARGIN + COLUMN * column as f32;
        content
            .begin_text()
            .set_font(font, size)
            .next_line(left, baseline)
            .show(Str(&encoded(text)))
            .end_text();
    }
    let raw = lines
        .iter()
        .filter_map(|line| line.strip_prefix('@'))
        .map(|operators| encoded(operators).into_owned());
    Vec::from_iter(std::iter::once(content.finish().into_vec()).chain(raw)).join(&b'\n')
}

fn row(line: &str) -> Vec<Cell<'_>> {
    let (mut cells, mut column) = (Vec::new(), 0);
    for part in line.split("  ") {
        let text = part.trim();
        let styles = [("# ", 16.0, "B"), ("## ", 11.0, "B"), ("*", 9.0, "B"), ("", 9.0, "R")];
        let styled = styles
            .into_iter()
            .find_map(|(mark, size, font)| Some((text.strip_prefix(mark)?, size, font)));
        if let Some((text, size, font)) = styled.filter(|_| !text.is_empty()) {
            let column = column + usize::from(part.starts_with(' '));
            cells.push(Cell { column, baseline: 0.0, size, font: Name(font.as_bytes()), text });
        }
        column += part.chars().count() + 2;
    }
    cells
}
