import { QueryClientProvider } from "@tanstack/react-query";
import { render, screen, within } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import { answer, called } from "../backend/fake";
import { queryClient } from "../backend/queries";
import { anEdit } from "../review/fixtures";
import { button, heading, openApp, sidebarEntry } from "../testing/app";
import { Article } from "./Article";
import { lookUp, sectionsOf } from "./manual";
import { type Address, topicOf } from "./topics";

const listing = () => ({ edits: [anEdit(1)], is_whole: true });
const ONE_EDIT = { firstEdits: listing, edits: listing };

const REVIEWING = topicOf({ screen: "review", view: "proposed" }, "done");
const CONFLICTS = topicOf({ screen: "review", view: "conflict" }, "done");

const help = () => within(screen.getByRole("complementary", { name: "Help" }));
const headingAt = (address: Address) => heading(lookUp(address).section?.heading ?? address);

test("F1 opens the heading for the screen, and Escape gives the focus back", async () => {
  const user = await openApp();
  const tab = await button("Conflicts");
  await user.click(tab);
  await user.keyboard("{F1}");
  expect(await headingAt(CONFLICTS)).toBe(document.activeElement);

  await user.keyboard("{Escape}");
  expect(screen.queryByRole("complementary", { name: "Help" })).toBeNull();
  expect(document.activeElement).toBe(tab);
});

test("links, a search and Back lead through the manual, and it reopens where it was", async () => {
  const user = await openApp();
  await user.click(sidebarEntry(/^Help/));
  await user.click(await button("All guides"));
  await user.click(help().getAllByRole("link", { name: "glossary" })[0] ?? document.body);
  await heading("Glossary");

  await user.type(help().getByRole("textbox", { name: "Search the manual" }), "sidec");
  await user.click(help().getByRole("button", { name: /^Sidecar Glossary/ }));
  expect(await heading("Sidecar")).toBe(document.activeElement);

  await user.click(await button("Back"));
  expect(help().getByRole<HTMLInputElement>("textbox").value).toBe("sidec");
  await user.click(await button("Back"));
  await user.keyboard("{F1}{F1}");
  await heading("Glossary");
});

test("a key that is pressed in Help decides no edit", async () => {
  const user = await openApp(ONE_EDIT);
  await button("Approve");
  await user.keyboard("{F1}");
  await headingAt(REVIEWING);
  await user.keyboard("r");
  expect(screen.queryByRole("dialog")).toBeNull();

  await user.click(screen.getByRole("option", { name: /ISIN/ }));
  await user.keyboard("r");
  await screen.findByRole("dialog", { name: /^Reject/ });
});

test("F1 brings it over a dialog, and it leaves what was typed there", async () => {
  const user = await openApp(ONE_EDIT);
  await user.keyboard("{F1}");
  await headingAt(REVIEWING);
  await user.click(await button("Reject"));
  const reason = screen.getByRole<HTMLInputElement>("textbox", { name: /Reason/ });
  await user.type(reason, "wrong class{F1}");
  await screen.findByRole("dialog", { name: "Help" });
  expect(await headingAt(REVIEWING)).toBe(document.activeElement);
  await user.keyboard("{Escape}");
  expect(screen.getByRole("dialog").contains(reason)).toBe(true);
  expect(reason.value).toBe("wrong class");
  expect(document.activeElement).toBe(reason);
});

test("a page runs no HTML, loads no outside picture, and has no dead link", async () => {
  const markdown = [
    "# Title",
    "<script>alert(1)</script>",
    "![A chart](https://example.com/chart.png)",
    "[A site](https://example.com/) and [the prompts](../../prompts)",
  ].join("\n\n");
  const page = { path: "guides/a.md", title: "Title", markdown, sections: sectionsOf(markdown) };
  answer({ openSource: () => null });
  render(
    <QueryClientProvider client={queryClient}>
      <Article page={page} onGo={vi.fn()} onPicture={vi.fn()} />
    </QueryClientProvider>,
  );
  const article = screen.getByRole("article");
  expect(article.querySelector("script, img")).toBeNull();
  expect(article.textContent).toContain("the prompts (prompts in Alpha Desk’s source code)");

  await userEvent.click(screen.getByRole("link"));
  expect(called.openSource).toHaveBeenCalledExactlyOnceWith("https://example.com/");
});
