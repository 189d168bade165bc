//! The links and pictures in the repository's Markdown files.

#![allow(clippy::unwrap_used, reason = "a test that cannot run has failed")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use walkdir::{DirEntry, WalkDir};

#[test]
fn every_link_leads_somewhere_and_the_readme_leads_to_the_whole_manual() {
    let faults = faults(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_kind_of_fault_is_found() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("docs")).unwrap();
    for (file, content) in [
        ("README.md", "[a](docs/a.md#the-env-file-1) [b](docs/A.md) [c](https://example.com/c)"),
        (
            "docs/a.md",
            "# The `.env` file\n## The `.env` file\n[up](#the-env-file) [on](../README.md#gone)\n\n\
             | ![](a%20b.png) | ![](gone.png) |\n|---|---|\n\n`[code](gone.md)` [folder](../docs)",
        ),
        ("docs/a b.png", ""),
        ("docs/alone.md", "[itself](alone.md) ![](alone.png)"),
        ("docs/alone.png", ""),
    ] {
        fs::write(root.path().join(file), content).unwrap();
    }
    assert_eq!(
        faults(root.path()),
        [
            "README.md: docs/A.md leads to no file",
            "docs/a.md: ../README.md#gone leads to no heading",
            "docs/a.md: gone.png leads to no file",
            "docs/alone.md: no links lead here from the README",
            "docs/alone.png: no links lead here from the README",
        ]
    );
}

fn faults(root: &Path) -> Vec<String> {
    // A set of names, because some file systems would find a file in the wrong letter case.
    let entries = WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_source);
    let paths: BTreeSet<PathBuf> =
        entries.map(|entry| entry.unwrap().path().strip_prefix(root).unwrap().into()).collect();
    let pages: BTreeMap<&Path, Page> = paths
        .iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .map(|path| (path.as_path(), Page::read(&fs::read_to_string(root.join(path)).unwrap())))
        .collect();

    let mut faults = Vec::new();
    let mut report = |path: &Path, fault: &str| {
        faults.push(format!("{}: {fault}", path.to_string_lossy().replace('\\', "/")));
    };
    for (path, page) in &pages {
        for link in &page.links {
            let (file, anchor) = follow(path, link);
            if !paths.contains(&file) {
                report(path, &format!("{link} leads to no file"));
            } else if let (Some(page), Some(anchor)) = (pages.get(file.as_path()), anchor)
                && !page.anchors.contains(&anchor)
            {
                report(path, &format!("{link} leads to no heading"));
            }
        }
    }
    let reached = reached_from_readme(&pages);
    for path in paths.difference(&reached) {
        if path.starts_with("docs") && root.join(path).is_file() {
            report(path, "no links lead here from the README");
        }
    }
    faults
}

fn is_source(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_hidden_folder = entry.file_type().is_dir() && name.starts_with('.');
    let is_built = ["target", "node_modules", "dist", "gen"].contains(&&*name);
    !is_built && (!is_hidden_folder || [".github", ".ci", ".cargo"].contains(&&*name))
}

fn reached_from_readme(pages: &BTreeMap<&Path, Page>) -> BTreeSet<PathBuf> {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![PathBuf::from("README.md")]);
    while let Some(path) = waiting.pop() {
        if reached.insert(path.clone())
            && let Some(page) = pages.get(path.as_path())
        {
            waiting.extend(page.links.iter().map(|link| follow(&path, link).0));
        }
    }
    reached
}

/// The file and the anchor that a link on the page `from` names.
fn follow(from: &Path, link: &str) -> (PathBuf, Option<String>) {
    let link = percent_decode_str(link).decode_utf8_lossy();
    let (relative, anchor) = link.split_once('#').map_or((&*link, None), |(a, b)| (a, Some(b)));
    let joined = if relative.is_empty() { from.into() } else { from.with_file_name(relative) };
    let mut file = PathBuf::new();
    for part in joined.components() {
        match part {
            Component::ParentDir if file.pop() => {}
            Component::CurDir => {}
            part => file.push(part),
        }
    }
    (file, anchor.map(Into::into))
}

#[derive(Default)]
struct Page {
    /// Only those within the repository.
    links: Vec<String>,
    anchors: BTreeSet<String>,
}

impl Page {
    fn read(markdown: &str) -> Self {
        let (mut page, mut text) = (Self::default(), String::new());
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                    if !dest_url.contains(':') =>
                {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Text(part) | Event::Code(part) => text += &part,
                Event::End(TagEnd::Heading(_)) => page.add_anchor(&text),
                _ => {}
            }
        }
        page
    }

    /// As GitHub makes them: punctuation is dropped, and a repeated heading gets a number.
    fn add_anchor(&mut self, heading: &str) {
        let mut plain = heading.to_lowercase().replace(' ', "-");
        plain.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        let numbered = (1..).map(|number| format!("{plain}-{number}"));
        let mut choices = std::iter::once(plain.clone()).chain(numbered);
        let anchor = choices.find(|anchor| !self.anchors.contains(anchor));
        self.anchors.extend(anchor);
    }
}
