// CodeMirror, as a controlled input. It is loaded only when the Workbench is opened.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  currentCompletions,
} from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap, toggleComment } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { ExpressionFinding } from "../../backend";
import { isFocusOnNoControl } from "../../keys/focus";
import { rangeOf } from "./calls";
import { colours, completions, fastExpression, type Vocabulary } from "./language";
import { theme } from "./theme";

type Props = {
  text: string;
  vocabulary: Vocabulary;
  /** Those of `text` as it is now. While they are awaited, the last underlines move with the text. */
  findings: readonly ExpressionFinding[] | undefined;
  onChange: (text: string) => void;
  onCursor: (offset: number) => void;
  /** Whether a list of completions is open. */
  onCompleting: (isOpen: boolean) => void;
};

/** Tab takes a completion if one is offered, and otherwise leaves the editor as in any field. */
const KEYS = [
  { key: "Tab", run: acceptCompletion },
  { key: "Mod-/", run: toggleComment },
  ...closeBracketsKeymap,
  ...standardKeymap,
  ...historyKeymap,
];

export function Editor({ text, vocabulary, findings, onChange, onCursor, onCompleting }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const complete = useEffectEvent(completions(vocabulary));
  const onUpdate = useEffectEvent(({ docChanged, selectionSet, state }: ViewUpdate) => {
    if (docChanged) onChange(state.doc.toString());
    if (docChanged || selectionSet) onCursor(state.selection.main.head);
    onCompleting(currentCompletions(state).length > 0);
  });

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        fastExpression,
        colours,
        theme,
        history(),
        bracketMatching(),
        closeBrackets(),
        highlightSpecialChars(),
        autocompletion({ override: [complete], icons: false, interactionDelay: 0 }),
        keymap.of(KEYS),
        placeholder("Type an expression, such as rank(-returns)"),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Expression", tabindex: "0" }),
        EditorView.updateListener.of(onUpdate),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === text) return;
    const insert = editor.state.toText(text);
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert },
      selection: { anchor: insert.length },
    });
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !findings) return;
    const diagnostics = findings
      .filter((finding) => finding.class !== "INVALID_SETTING")
      .map((finding) => ({ ...finding, ...rangeOf(editor.state.doc.toString(), finding) }));
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [findings]);

  // It arrives after the screen, so it takes the focus only from the button that led here.
  useEffect(() => {
    if (isFocusOnNoControl() || !document.activeElement?.closest("main, dialog"))
      view.current?.focus();
  }, []);

  return <div ref={parent} />;
}
