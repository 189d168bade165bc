import { expect, test } from "vitest";
import { lookUp, type ManualPage, PAGES, pictureOf, sectionsOf, targetOf } from "./manual";
import { search } from "./search";
import { ALL_TOPICS } from "./topics";

test("every screen's page and heading is in the manual", () => {
  const missing = ALL_TOPICS.filter((address) => {
    const { page, section } = lookUp(address);
    return !(address.includes("#") ? section : page);
  });
  expect(missing).toEqual([]);
});

test("every picture in the manual is bundled", () => {
  const pictures = PAGES.flatMap(({ path, markdown }) =>
    [...markdown.matchAll(/!\[[^\]]*\]\(([^)]+)\)/g)].map(([, src = ""]) => ({ path, src })),
  );
  expect(pictures.length).toBeGreaterThan(0);
  expect(pictures.filter(({ path, src }) => !pictureOf(src, path))).toEqual([]);
});

test.each([
  ["team.md", { kind: "page", address: "guides/team.md" }],
  ["#setup", { kind: "page", address: "guides/installing.md#setup" }],
  ["../glossary.md#edit", { kind: "page", address: "glossary.md#edit" }],
  ["../README.md", { kind: "page", address: "README.md" }],
  ["../../README.md", { kind: "source", path: "README.md" }],
  ["../../prompts", { kind: "source", path: "prompts" }],
  ["https://example.com/a.md", { kind: "web", url: "https://example.com/a.md" }],
])("a link to %s", (href, target) => {
  expect(targetOf(href, "guides/installing.md")).toEqual(target);
});

test("anchors are GitHub's, and a comment in code is no heading", () => {
  const markdown = "# 1. A fund's `.env`\n```sh\n# comment\n```\n## Same\n## Same\n";
  expect(sectionsOf(markdown).map(({ anchor, line }) => [anchor, line])).toEqual([
    ["1-a-funds-env", 1],
    ["same", 5],
    ["same-1", 6],
  ]);
});

const aPage = (path: string, markdown: string): ManualPage => ({
  path,
  title: path,
  markdown,
  sections: sectionsOf(markdown),
});

test("a search needs every word, and puts headings and guides first", () => {
  const pages = [
    aPage("reference/a.md", "# Rules\nA conflict is [settled](b.md) once."),
    aPage("guides/b.md", "# Intro\nYou **settle** a conflict.\n## Settle conflicts\n## Conflicts"),
  ];
  expect(search(pages, " Conflict  settle").map((one) => [one.address, one.excerpt])).toEqual([
    ["guides/b.md#settle-conflicts", ""],
    ["guides/b.md#intro", "You settle a conflict."],
    ["reference/a.md#rules", "A conflict is settled once."],
  ]);
  expect(search(pages, " ")).toEqual([]);
});
