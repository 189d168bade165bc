//! The headings and fenced blocks of a Markdown file, with the lines that they start on.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub(super) struct Outline {
    pub headings: Vec<Block>,
    pub fences: Vec<Block>,
}

pub(super) struct Block {
    /// From 1.
    pub line: usize,
    /// A fence's language, in lower case.
    pub tag: String,
    pub text: String,
}

impl Outline {
    pub(super) fn of(markdown: &str) -> Self {
        let breaks: Vec<usize> = markdown.match_indices('\n').map(|(at, _)| at).collect();
        let (mut outline, mut open) = (Self::default(), None);
        for (event, span) in
            Parser::new_ext(markdown, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter()
        {
            let block = |info: &str| Block {
                line: breaks.partition_point(|&at| at < span.start) + 1,
                tag: info.split_whitespace().next().unwrap_or_default().to_lowercase(),
                text: String::new(),
            };
            match event {
                Event::Start(Tag::Heading { .. }) => open = Some(block("")),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    open = Some(block(&info))
                }
                Event::Text(text) | Event::Code(text) => {
                    open.iter_mut().for_each(|block| block.text += &text)
                }
                // An underlined paragraph is a heading to Markdown, but to its author it is often body text.
                Event::End(TagEnd::Heading(_)) if !markdown[span.start..].starts_with('#') => {
                    open = None
                }
                Event::End(TagEnd::Heading(_)) => outline.headings.extend(open.take()),
                Event::End(TagEnd::CodeBlock) => outline.fences.extend(open.take()),
                _ => {}
            }
        }
        outline
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = &Block> {
        self.fences.iter().filter(|fence| fence.tag == "method-card")
    }
}
