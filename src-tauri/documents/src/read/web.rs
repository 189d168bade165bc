//! A web page or a text file, set in plain type on pages, so that it is read and shown as a PDF is.
//!
//! A table keeps its columns, and a definition list becomes a table of two.

use std::fmt::Write;

use alpha_facts::{Rect, Sheet, Stance, Word};
use dom_query::{Document, NodeRef};

const WIDTH: f32 = 720.0;
const HEIGHT: f32 = 1000.0;
const MARGIN: f32 = 30.0;
const BODY_SIZE: f32 = 9.0;
/// In ems: the width of every letter, and the distance between lines, paragraphs and columns.
const ADVANCE: f32 = 0.6;
const LEADING: f32 = 1.25;
const PARAGRAPH_GAP: f32 = 0.8;
const COLUMN_GAP: f32 = 2.0;
/// Nothing that people read is nested deeper, and the stack has an end.
const DEEPEST: usize = 200;

const UNSEEN: &str = "head script style noscript template svg select nav iframe";
const INLINE: &str = "a abbr b bdi big cite code em font i label mark small span strong sub time u";

#[derive(Default)]
struct Paragraph {
    text: String,
    size: f32,
}

type Cell = Vec<Paragraph>;

enum Part {
    Text(Paragraph),
    Table(Vec<Vec<Cell>>),
}

pub(super) fn html_sheets(html: &str) -> Vec<Sheet> {
    let document = Document::from(html);
    let mut flow = Flow::default();
    flow.add(&document.root(), BODY_SIZE, 0);
    set(&flow.finish())
}

/// Tabs, or several spaces, part a line into cells.
pub(super) fn text_sheets(text: &str) -> Vec<Sheet> {
    let plain = |text: &str| Paragraph { text: text.into(), size: BODY_SIZE };
    let lines: Vec<Vec<_>> = (text.lines())
        .map(|line| line.split('\t').flat_map(|part| part.split("   ")))
        .map(|cells| cells.filter(|cell| !cell.trim().is_empty()).collect())
        .collect();
    let parts = lines.chunk_by(|a, b| a.len() == b.len()).map(|lines| match lines[0].len() {
        0 | 1 => Part::Text(plain(&lines.concat().join("\n"))),
        _ => Part::Table(
            lines.iter().map(|row| row.iter().map(|cell| vec![plain(cell)]).collect()).collect(),
        ),
    });
    set(&parts.collect::<Vec<_>>())
}

/// The picture of a part of such a page. Its text is escaped, and stays text.
pub(super) fn svg(sheet: &Sheet, area: Rect, scale: f32) -> String {
    let (Rect { left, top, .. }, width, height) = (area, area.width(), area.height());
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{left} {top} {width} {height}' \
         width='{}' height='{}' preserveAspectRatio='none' font-family='monospace'>\
         <rect width='{WIDTH}' height='{HEIGHT}' fill='white'/>",
        width * scale,
        height * scale,
    );
    for Word { text, place, size, .. } in &sheet.words {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let (x, y, length) = (place.left, place.bottom - 0.2 * size, place.width());
        let _ = write!(
            svg,
            "<text x='{x}' y='{y}' font-size='{size}' textLength='{length}'>{text}</text>"
        );
    }
    svg + "</svg>"
}

/// The parts of an element, in order.
#[derive(Default)]
struct Flow {
    parts: Vec<Part>,
    open: Paragraph,
}

impl Flow {
    fn add(&mut self, node: &NodeRef, size: f32, depth: usize) {
        if node.is_text() {
            self.open.text += &node.text().replace('\n', " ");
            self.open.size = self.open.size.max(size);
            return;
        }
        let name = node.node_name().unwrap_or_default();
        let is_among = |names: &str| names.split(' ').any(|one| one == &*name);
        let style = node.attr("style").unwrap_or_default().replace(' ', "").to_lowercase();
        let is_hidden = node.has_attr("hidden") || style.contains("display:none");
        if is_among(UNSEEN) || is_hidden || depth > DEEPEST {
            return;
        }
        let size = match &*name {
            "br" => return self.open.text.push('\n'),
            // A footnote's number would run into the value before it.
            "sup" => return,
            "h1" => 2.0 * BODY_SIZE,
            "h2" => 1.5 * BODY_SIZE,
            "h3" | "h4" => 1.2 * BODY_SIZE,
            _ => font_size(&style).unwrap_or(size),
        };
        // A style sheet sets such spans apart, as a label and its value.
        if node.has_attr("class")
            && node.prev_sibling().is_some_and(|before| before.has_attr("class"))
        {
            self.open.text.push(' ');
        }
        let is_block = !is_among(INLINE);
        if is_block {
            self.close();
        }
        match rows(node, &name) {
            Some(rows) => {
                let cell = |node: &NodeRef| {
                    let mut flow = Self::default();
                    flow.add(node, size, depth + 1);
                    flow.finish().into_iter().flat_map(Part::into_paragraphs).collect()
                };
                self.parts.push(Part::Table(
                    rows.iter().map(|row| row.iter().map(cell).collect()).collect(),
                ));
            }
            None => node.children_it(false).for_each(|child| self.add(&child, size, depth + 1)),
        }
        if is_block {
            self.close();
        }
    }

    fn close(&mut self) {
        let paragraph = std::mem::take(&mut self.open);
        if !paragraph.text.trim().is_empty() {
            self.parts.push(Part::Text(paragraph));
        }
    }

    fn finish(mut self) -> Vec<Part> {
        self.close();
        self.parts
    }
}

/// Filings set their titles by size alone. `style` has no spaces.
fn font_size(style: &str) -> Option<f32> {
    let given = style.split(';').find_map(|rule| rule.strip_prefix("font-size:"))?;
    let points = given.strip_suffix("pt").map(|points| (points, 1.0));
    let (number, factor) = points.or(given.strip_suffix("px").map(|pixels| (pixels, 0.75)))?;
    let size = number.parse::<f32>().ok().filter(|size| size.is_finite())? * factor;
    Some(size.clamp(0.8 * BODY_SIZE, 2.0 * BODY_SIZE))
}

/// The cells of a table or a definition list, unless it only arranges other tables on the page.
fn rows<'a>(node: &NodeRef<'a>, name: &str) -> Option<Vec<Vec<NodeRef<'a>>>> {
    let is = |node: &NodeRef, names: &[&str]| names.iter().any(|name| node.has_name(name));
    let within =
        |names: &[&str]| Vec::from_iter(node.descendants_it().filter(|one| is(one, names)));
    match name {
        "table" | "dl" if !within(&["table", "dl", "h1"]).is_empty() => None,
        "table" => Some(within(&["tr"]).iter().map(NodeRef::element_children).collect()),
        "dl" => {
            let entries = within(&["dt", "dd"]);
            Some(entries.chunk_by(|_, next| next.has_name("dd")).map(<[_]>::to_vec).collect())
        }
        _ => None,
    }
}

impl Part {
    fn into_paragraphs(self) -> Vec<Paragraph> {
        match self {
            Self::Text(paragraph) => vec![paragraph],
            Self::Table(rows) => rows.into_iter().flatten().flatten().collect(),
        }
    }
}

/// Sets everything on one long page, and then cuts that between lines.
fn set(parts: &[Part]) -> Vec<Sheet> {
    let (mut words, mut top) = (Vec::new(), 0.0);
    for part in parts {
        match part {
            Part::Text(text) => top = set_paragraph(text, MARGIN, WIDTH - MARGIN, top, &mut words),
            Part::Table(rows) => {
                let edges = column_edges(rows);
                for row in rows {
                    let bottoms = row.iter().zip(&edges).map(|(cell, &(left, right))| {
                        cell.iter().fold(top, |top, text| {
                            set_paragraph(text, left, right, top, &mut words)
                        })
                    });
                    top = bottoms.fold(top, f32::max);
                }
            }
        }
    }
    let mut sheets: Vec<Sheet> = Vec::new();
    for mut word in words {
        let number = (word.place.top / (HEIGHT - 2.0 * MARGIN)).floor();
        let shift = MARGIN - number * (HEIGHT - 2.0 * MARGIN);
        word.place =
            Rect { top: word.place.top + shift, bottom: word.place.bottom + shift, ..word.place };
        while sheets.len() <= number as usize {
            sheets.push(Sheet { width: WIDTH, height: HEIGHT, ..Sheet::default() });
        }
        sheets[number as usize].words.push(word);
    }
    sheets
}

/// Each column gets room for its longest word, and a share of the rest by how much it has to say.
fn column_edges(rows: &[Vec<Cell>]) -> Vec<(f32, f32)> {
    let width = |text: &str, size: f32| (text.chars().count() + 1) as f32 * ADVANCE * size;
    let mut needs = vec![(0.0_f32, 0.0_f32); rows.iter().map(Vec::len).max().unwrap_or_default()];
    for row in rows {
        for (cell, (least, most)) in row.iter().zip(&mut needs) {
            for Paragraph { text, size } in cell {
                let widths: Vec<_> =
                    text.split_whitespace().map(|word| width(word, *size)).collect();
                *least = widths.iter().copied().fold(*least, f32::max);
                *most = most.max(widths.iter().sum());
            }
        }
    }
    let gap = |least: f32| if least > 0.0 { COLUMN_GAP * BODY_SIZE } else { 0.0 };
    let taken: f32 = needs.iter().map(|&(least, _)| least + gap(least)).sum();
    let wanted: f32 = needs.iter().map(|(least, most)| most - least).sum();
    let share = ((WIDTH - 2.0 * MARGIN - taken) / wanted.max(1.0)).clamp(0.0, 1.0);
    let mut left = MARGIN;
    let edges = needs.iter().map(|&(least, most)| {
        let column = (left, left + least + share * (most - least));
        left = column.1 + gap(least);
        column
    });
    edges.collect()
}

/// Returns where the next one starts.
fn set_paragraph(
    text: &Paragraph,
    left: f32,
    right: f32,
    mut top: f32,
    words: &mut Vec<Word>,
) -> f32 {
    let size = text.size;
    for line in text.text.lines().filter(|line| !line.trim().is_empty()) {
        let mut start = left;
        for word in line.split_whitespace() {
            let text =
                word.replace(|c: char| c.is_control() || "\u{ad}\u{200b}\u{feff}".contains(c), "");
            let width = text.chars().count() as f32 * ADVANCE * size;
            if start > left && start + width > right {
                (start, top) = (left, top + LEADING * size);
            }
            let place = Rect { left: start, top, right: start + width, bottom: top + size };
            start += width + ADVANCE * size;
            if !text.is_empty() {
                words.push(Word { text, place, size, font: 0, stance: Stance::Upright });
            }
        }
        top += LEADING * size;
    }
    top + PARAGRAPH_GAP * size
}
