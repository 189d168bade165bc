// The manual as it was in `docs/` when the page was built. It is large, so it loads with the reader.

import Slugger from "github-slugger";
import type { Address } from "./topics";

const BULLETS = /^ *(\d+\.|-) /gm;
const DOCS = "../../../docs/";

const TEXTS = import.meta.glob<string>("../../../docs/**/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});

const PICTURES = import.meta.glob<string>(
  ["../../../docs/images/*.png", "../../../icons/tray/*.png"],
  { query: "?url", import: "default", eager: true },
);

/** A heading, and the text up to the next. Lines count from 1. */
export type Section = { heading: string; anchor: string; line: number; text: string };

export type ManualPage = { path: string; title: string; markdown: string; sections: Section[] };

export const PAGES: ManualPage[] = Object.entries(TEXTS).map(([file, markdown]) => {
  const path = file.slice(DOCS.length);
  const sections = sectionsOf(markdown);
  return { path, title: sections[0]?.heading ?? path, markdown, sections };
});

/** The section is missing if the address names none, or one that the page does not have. */
export function lookUp(address: Address): { page?: ManualPage; section?: Section } {
  const [path, anchor] = address.split("#");
  const page = PAGES.find((page) => page.path === path);
  return { page, section: page?.sections.find((section) => section.anchor === anchor) };
}

export type Target =
  | { kind: "page"; address: Address }
  | { kind: "web"; url: string }
  /** A file of the repository that the app does not carry. */
  | { kind: "source"; path: string };

/** Where a link on the page at `from` leads. */
export function targetOf(href: string, from: string): Target {
  if (/^https?:/.test(href)) return { kind: "web", url: href };
  const { path, hash } = inRepository(href, from);
  const page = PAGES.find((page) => `docs/${page.path}` === path);
  return page ? { kind: "page", address: (page.path + hash) as Address } : { kind: "source", path };
}

export const pictureOf = (src: string, from: string): string | undefined =>
  PICTURES[`../../../${inRepository(src, from).path}`];

function inRepository(href: string, from: string) {
  const { pathname, hash } = new URL(href, `file:///docs/${from}`);
  return { path: decodeURI(pathname.slice(1)), hash: decodeURI(hash) };
}

/** The anchors are GitHub's, so that one link works both there and here. */
export function sectionsOf(markdown: string): Section[] {
  const slugger = new Slugger();
  const sections: Section[] = [];
  let isCode = false;
  for (const [i, line] of markdown.split(/\r?\n/).entries()) {
    if (line.trimStart().startsWith("```")) isCode = !isCode;
    const title = isCode ? undefined : /^#{1,6} (.+)/.exec(line)?.[1];
    const last = sections.at(-1);
    if (title) {
      const heading = wordsOf(title);
      sections.push({ heading, anchor: slugger.slug(heading), line: i + 1, text: "" });
    } else if (last) last.text += `${line}\n`;
  }
  return sections.map((section) => ({
    ...section,
    text: wordsOf(section.text.replace(BULLETS, "")),
  }));
}

/** What a reader sees of some Markdown, closely enough to search it. */
function wordsOf(markdown: string): string {
  return markdown
    .replace(/<!--.*?-->|!\[[^\]]*\]\([^)]*\)|```\w*|^[| :-]+$/gms, " ")
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/\*\*|`/g, "")
    .replace(/[|\s]+/g, " ")
    .trim();
}
