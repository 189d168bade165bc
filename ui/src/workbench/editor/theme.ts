import { EditorView } from "@codemirror/view";

const underline = (colour: string) => ({
  backgroundImage: "none",
  textDecorationLine: "underline",
  textDecorationStyle: "wavy",
  textDecorationColor: `var(${colour})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

/** In the page's own colours, so that it follows light and dark. */
export const theme = [
  // CodeMirror adds a style sheet, which the content security policy admits only with this nonce.
  EditorView.cspNonce.of(document.getElementById("style-nonce")?.nonce ?? ""),
  EditorView.theme({
    "&": { maxHeight: "220px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "13px / 21px var(--font-mono)" },
    ".cm-content": { minHeight: "62px", padding: "10px 0", caretColor: "var(--text)" },
    ".cm-line": { padding: "0 12px" },
    ".cm-placeholder": { color: "var(--text-quiet)" },
    "&.cm-focused .cm-matchingBracket": { background: "var(--surface-selected)" },
    // The usual underlines are pictures at `data:` addresses, which the policy refuses.
    ".cm-lintRange-error": underline("--bad"),
    ".cm-lintRange-warning": underline("--warn"),
    ".cm-lintPoint:after": { borderBottomColor: "var(--bad)" },
    ".cm-tooltip": {
      border: "1px solid var(--rule-strong)",
      borderRadius: "var(--radius)",
      background: "var(--surface-raised)",
      boxShadow: "var(--shadow)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": {
      maxWidth: "380px",
      maxHeight: "200px",
      padding: "4px",
      font: "12px var(--font-mono)",
      "& > li": { padding: "4px 8px", borderRadius: "4px" },
      "& > li[aria-selected]": { background: "var(--surface-selected)", color: "inherit" },
    },
    ".cm-completionMatchedText": { color: "var(--accent-text)", textDecoration: "none" },
    ".cm-completionDetail": { color: "var(--text-quiet)", fontStyle: "normal" },
    ".cm-tooltip.cm-completionInfo": { width: "240px", padding: "6px 10px", whiteSpace: "normal" },
  }),
];
