//! A picture of a page, or of a part of one.

use alpha_facts::Rect;
use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_interpret::util::TransformExt;
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::Affine;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings};
use serde::{Deserialize, Serialize};

use super::{Failure, Source, web};

/// In pixels. A larger picture is drawn at a lower scale.
const LONGEST_SIDE: f32 = 4096.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// From 1.
    pub page: u32,
    /// The whole page, if there is none.
    pub area: Option<Rect>,
    /// Pixels to the point.
    pub scale: f32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Picture {
    /// Of a PDF.
    Png(Vec<u8>),
    /// Of a web page or a text file.
    Svg(String),
}

impl Picture {
    pub fn media_type(&self) -> &'static str {
        match self {
            Self::Png(_) => "image/png",
            Self::Svg(_) => "image/svg+xml",
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Png(bytes) => bytes,
            Self::Svg(text) => text.into(),
        }
    }
}

pub(super) fn picture(source: &Source, view: View) -> Result<Picture, Failure> {
    let index = (view.page as usize).checked_sub(1).ok_or(Failure::NoSuchPage)?;
    match source {
        Source::Pdf(pdf) => {
            let page = pdf.pages().get(index).ok_or(Failure::NoSuchPage)?;
            let (area, scale) = view.within(page.render_dimensions());
            png(page, area, scale).map(Picture::Png)
        }
        Source::Set(sheets) => {
            let sheet = sheets.get(index).ok_or(Failure::NoSuchPage)?;
            let (area, scale) = view.within((sheet.width, sheet.height));
            Ok(Picture::Svg(web::svg(sheet, area, scale)))
        }
    }
}

impl View {
    fn within(self, (right, bottom): (f32, f32)) -> (Rect, f32) {
        let has_size = |area: &Rect| area.width() >= 1.0 && area.height() >= 1.0;
        let area =
            self.area.filter(has_size).unwrap_or(Rect { left: 0.0, top: 0.0, right, bottom });
        (area, self.scale.max(0.01).min(LONGEST_SIDE / area.width().max(area.height())))
    }
}

fn png(page: &Page, area: Rect, scale: f32) -> Result<Vec<u8>, Failure> {
    let [width, height] =
        [area.width(), area.height()].map(|side| (side * scale).round().max(1.0) as u16);
    let transform = Affine::scale(scale.into())
        * Affine::translate((-f64::from(area.left), -f64::from(area.top)))
        * page.initial_transform(true).to_kurbo();
    let mut context = RenderContext::new(width, height);
    let (cache, settings) = (RenderCache::new(), InterpreterSettings::default());
    hayro::render_into(
        page,
        &cache,
        &settings,
        &RenderSettings::default(),
        &mut context,
        transform,
    );
    context.flush();
    let mut pixels = Pixmap::new(width, height);
    let on_white = RasterizerSettings {
        target_init: TargetInit::Clear(WHITE),
        ..RasterizerSettings::default()
    };
    context.render_with(&mut pixels, &mut Resources::default(), on_white);
    pixels.into_png().map_err(|_| Failure::Damaged)
}
