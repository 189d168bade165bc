//! The glyphs that a PDF draws, page by page.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use alpha_facts::{Flaw, Sheet};
use hayro::hayro_interpret::font::{Glyph as PdfGlyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::util::TransformExt;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, InterpreterWarning, Paint, SoftMask, interpret_page,
};
use hayro::hayro_syntax::object::dict::keys::CONTENTS;
use hayro::hayro_syntax::object::{Array, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::kurbo::{BezPath, Point, Rect, Shape};
use memchr::memmem;

use super::Failure;
use super::words::{self, Glyph, UNKNOWN};

/// A glyph's own space has this many units to the em.
const EM: f64 = 1000.0;
/// A lone unknown glyph is a bullet or an icon. So many in a row are a word.
const UNKNOWN_WORD: usize = 4;
/// A page with fewer glyphs than this says most of what it says in its pictures, if it has any.
const FEW_GLYPHS: usize = 300;
/// Fewer than this are a page number at most.
const NO_GLYPHS: usize = 5;
/// A page whose every line is a picture has at least this many.
const MANY_PICTURES: usize = 30;
/// Letters that were turned into outlines take at least this many curves to fill a page.
const MANY_CURVES: usize = 5000;

pub(super) fn open(content: Vec<u8>) -> Result<Pdf, Failure> {
    // The parser would make the best of a file that was cut off, and lose pages in silence.
    if memmem::rfind(&content, b"%%EOF") < memmem::rfind(&content, b"endobj") {
        return Err(Failure::Damaged);
    }
    match Pdf::new(content) {
        Ok(pdf) if !pdf.pages().is_empty() => Ok(pdf),
        Err(LoadPdfError::Decryption(_)) => Err(Failure::Password),
        _ => Err(Failure::Damaged),
    }
}

/// A page that cannot be read is left blank, so that the others keep their numbers.
pub(super) fn sheets(pdf: &Pdf) -> impl Iterator<Item = Sheet> {
    let cache = InterpreterCache::new();
    pdf.pages().iter().map(move |page| {
        catch_unwind(AssertUnwindSafe(|| sheet(page, &cache))).unwrap_or_else(|_| {
            let (width, height) = page.render_dimensions();
            Sheet { width, height, words: Vec::new(), flaw: Some(Flaw::Failed) }
        })
    })
}

fn sheet<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Sheet {
    let (width, height) = page.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let lacks_font = Arc::new(AtomicBool::new(false));
    let noted = Arc::clone(&lacks_font);
    let settings = InterpreterSettings {
        warning_sink: Arc::new(move |warning| {
            noted.fetch_or(
                matches!(warning, InterpreterWarning::UnsupportedFont),
                Ordering::Relaxed,
            );
        }),
        ..InterpreterSettings::default()
    };
    let transform = page.initial_transform(true).to_kurbo();
    let mut context = Context::new(transform, bounds, cache, page.xref(), settings);
    let mut drawn = Drawn { bounds, ..Drawn::default() };
    interpret_page(page, &mut context, &mut drawn);

    let is_picture = drawn.is_mostly_picture();
    // Invisible text over a scan is what a scanner made of it. Anywhere else nobody sees it.
    if is_picture {
        drawn.glyphs.append(&mut drawn.invisible);
    }
    let words = words::assemble(&drawn.glyphs);
    let is_garbled = |text: &str| text.matches(UNKNOWN).count() >= UNKNOWN_WORD;
    let flaw = if has_broken_content(page) {
        Some(Flaw::Failed)
    } else if is_picture {
        Some(Flaw::Picture)
    } else if lacks_font.load(Ordering::Relaxed) || words.iter().any(|word| is_garbled(&word.text))
    {
        Some(Flaw::PartlyRead)
    } else {
        None
    };
    Sheet { width, height, words, flaw }
}

/// The interpreter passes over a stream that it cannot decode, and says nothing.
fn has_broken_content(page: &Page) -> bool {
    match page.raw().get::<Array>(CONTENTS) {
        Some(parts) => {
            let whole = parts.filter_iter::<Stream>().filter(|part| part.decoded_data().is_ok());
            whole.count() < parts.raw_iter().count()
        }
        None => page.raw().contains_key(CONTENTS) && page.page_stream().is_none(),
    }
}

/// How far a glyph moves the next along, and the letters that it stands for.
fn describe(glyph: &PdfGlyph) -> (f64, Option<BfString>) {
    let advance = match glyph {
        PdfGlyph::Outline(glyph) => glyph.advance_width(),
        PdfGlyph::Type3(glyph) => glyph.advance_width(),
    };
    (advance.map_or(EM / 2.0, f64::from), glyph.as_unicode())
}

/// What one page has drawn so far.
#[derive(Default)]
struct Drawn {
    bounds: Rect,
    clips: Vec<Rect>,
    glyphs: Vec<Glyph>,
    invisible: Vec<Glyph>,
    known: BTreeMap<u32, (f64, Option<BfString>)>,
    pictures: usize,
    picture_area: f64,
    curves: usize,
}

impl Drawn {
    fn is_mostly_picture(&self) -> bool {
        let is_covered = self.picture_area > 0.4 * self.bounds.area();
        match self.glyphs.len() {
            0..NO_GLYPHS => self.pictures > 0 || self.curves > MANY_CURVES / 10,
            NO_GLYPHS..FEW_GLYPHS => {
                is_covered || self.pictures > MANY_PICTURES || self.curves > MANY_CURVES
            }
            _ => false,
        }
    }

    /// Some printers draw each picture as a pattern that fills a shape.
    fn note_pattern(&mut self, props: &DrawProps) {
        self.pictures += usize::from(
            matches!(&props.paint, Paint::Pattern(pattern) if matches!(**pattern, Pattern::Tiling(_))),
        );
    }

    fn window(&self) -> Rect {
        self.clips.last().copied().unwrap_or(self.bounds)
    }
}

impl<'a> Device<'a> for Drawn {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let window = self.window();
        let font = match run.glyphs().first().map(|glyph| &**glyph) {
            Some(PdfGlyph::Outline(glyph)) => {
                BuildHasherDefault::<DefaultHasher>::new().hash_one(glyph.identifier().font_key())
            }
            _ => 0,
        };
        let glyphs = match mode {
            DrawMode::Invisible => &mut self.invisible,
            _ => &mut self.glyphs,
        };
        // A run has one font, and asking it about a glyph takes longer than all the rest.
        self.known.clear();
        for glyph in run.glyphs() {
            let (advance, letters) =
                self.known.entry(glyph.char_code()).or_insert_with(|| describe(glyph));
            let advance = *advance;
            let transform = props.transform * glyph.transform();
            if !window.contains(transform * Point::new(advance / 2.0, 0.3 * EM)) {
                continue;
            }
            let start = transform * Point::ZERO;
            let across = transform * Point::new(EM, 0.0) - start;
            let up = transform * Point::new(0.0, EM) - start;
            let (direction, width) = (across.normalize(), across.length() * advance / EM);
            let size = direction.cross(up).abs();
            let mut push = |letter, place: usize, count: usize| {
                let width = width / count as f64;
                let start = start + direction * width * place as f64;
                glyphs.push(Glyph { letter, start, direction, width, size, font: font as u32 });
            };
            match letters {
                _ if !size.is_normal() => {}
                Some(BfString::Char(letter)) => push(*letter, 0, 1),
                Some(BfString::String(letters)) => {
                    let count = letters.chars().count();
                    letters.chars().enumerate().for_each(|(at, letter)| push(letter, at, count));
                }
                None => push(UNKNOWN, 0, 1),
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        self.pictures += 1;
        self.picture_area +=
            props.transform.transform_rect_bbox(pixels).intersect(self.window()).area();
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        self.note_pattern(&props);
        self.curves += path.elements().len();
    }

    fn draw_rect(&mut self, _: &Rect, props: DrawProps<'a>, _: &DrawMode) {
        self.note_pattern(&props);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.push_clip_rect(&clip.path.bounding_box());
    }

    fn push_clip_rect(&mut self, rect: &Rect) {
        self.clips.push(self.window().intersect(rect.abs()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn pop_transparency_group(&mut self) {}
}
