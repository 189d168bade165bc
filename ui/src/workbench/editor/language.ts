// Fast Expression for CodeMirror: its colours and its completions.

import {
  type Completion,
  type CompletionSource,
  insertBracket,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import type { OperatorHelp } from "../../backend";
import { openCall, variables } from "./calls";

export type Vocabulary = {
  fields: readonly string[];
  groups: readonly string[];
  operators: readonly OperatorHelp[];
};

export const fastExpression = StreamLanguage.define({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.match("/*")) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.match(/^(#|\/\/).*/)) return "comment";
    if (stream.match(/^("[^"]*"?|'[^']*'?)/)) return "string";
    if (stream.match(/^\w+(?=\s*\()/)) return "keyword";
    if (stream.match(/^[\d.]+(?!\w)/)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", '"'] } },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, color: "var(--accent-text)" },
    { tag: tags.number, color: "var(--warn)" },
    { tag: tags.string, color: "var(--good)" },
    { tag: tags.comment, color: "var(--text-quiet)" },
  ]),
);

/** The bracket goes in as if it were typed, so that typing its closing one steps over that. */
const openCallOf: Completion["apply"] = (view, { label }, from, to) => {
  view.dispatch(insertCompletionText(view.state, label, from, to));
  view.dispatch(
    insertBracket(view.state, "(") ?? view.state.update(view.state.replaceSelection("(")),
  );
};

export const completions =
  ({ fields, groups, operators }: Vocabulary): CompletionSource =>
  (context) => {
    const word = context.matchBefore(/\b[a-z_]\w*/i);
    if ((!word && !context.explicit) || context.tokenBefore(["comment", "string"])) return null;
    const from = word?.from ?? context.pos;
    const before = context.state.sliceDoc(0, from);
    const called = openCall(before)?.operator;
    const parameters = operators.find(({ name }) => name === called)?.parameters ?? [];
    const options = parameters.flatMap((parameter) => parameter.match(/^\w+=/) ?? []);
    const hasBracket = context.state.sliceDoc(context.pos, context.pos + 1) === "(";
    const named = (labels: readonly string[], detail: string, boost: number): Completion[] =>
      labels.map((label) => ({ label, detail, boost }));
    return {
      from,
      validFor: /^\w*$/,
      options: [
        ...named(variables(before), "variable", 3),
        ...named(fields, "field", 2),
        ...named(groups, "group", 1),
        ...named(options, "option", 1),
        ...operators.map(({ name, parameters, summary }) => ({
          label: name,
          detail: `(${parameters.join(", ")})`,
          info: summary,
          apply: hasBracket ? name : openCallOf,
        })),
      ],
    };
  };
