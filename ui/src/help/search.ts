import type { ManualPage, Section } from "./manual";
import type { Address } from "./topics";

export type Match = { address: Address; title: string; heading: string; excerpt: string };

const MOST = 30;
const EXCERPT = { before: 40, length: 150 };

export const termsOf = (query: string) => query.toLowerCase().split(/\s+/).filter(Boolean);

/** The sections that have every word. Headings count most, and guides come before the rest. */
export function search(pages: ManualPage[], query: string): Match[] {
  const terms = termsOf(query);
  return pages
    .flatMap((page) =>
      page.sections.map((section) => ({ page, section, score: scoreOf(page, section, terms) })),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST)
    .map(({ page, section }) => ({
      address: `${page.path}#${section.anchor}` as Address,
      title: page.title,
      heading: section.heading,
      excerpt: excerptOf(section.text, terms),
    }));
}

function scoreOf({ path }: ManualPage, section: Section, terms: string[]): number {
  const [heading, text] = [section.heading.toLowerCase(), section.text.toLowerCase()];
  const scores = terms.map((term) => (heading.includes(term) ? 5 : text.includes(term) ? 1 : 0));
  if (scores.includes(0)) return 0;
  const weight = path.startsWith("contributing/") ? 0.1 : path.startsWith("reference/") ? 1 : 2;
  return weight * scores.reduce<number>((sum, score) => sum + score, 0);
}

/** Whole words from around the first term that the text has. */
function excerptOf(text: string, terms: string[]): string {
  const found = terms.map((term) => text.toLowerCase().indexOf(term)).find((at) => at >= 0) ?? 0;
  const from = found > EXCERPT.before ? text.lastIndexOf(" ", found - EXCERPT.before) + 1 : 0;
  const to = text.indexOf(" ", from + EXCERPT.length);
  return (from > 0 ? "…" : "") + (to < 0 ? text.slice(from) : `${text.slice(from, to)}…`);
}
