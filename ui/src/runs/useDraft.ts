import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import {
  backend,
  type Draft,
  type DraftFor,
  type Finalists,
  type PickedFile,
  problemOf,
} from "../backend";
import { type Kept, useKept } from "../ui/useKept";
import { useSettled } from "../ui/useSettled";

export type DraftState = ReturnType<typeof useDraft>;

/** Candidates as they are typed or imported, and what the run would make of them. */
export function useDraft(target: DraftFor | null, kept?: Kept) {
  const [text, setText] = useKept(kept, "draft", "");
  const [templates, setTemplates] = useKept(kept, "templates", false);
  const [file, setFile] = useState<PickedFile | null>(null);
  const [sweep, setSweep] = useKept(kept, "sweep", "");
  const [finalists, setFinalists] = useKept<Finalists | null>(kept, "finalists", null);
  const [reuse, setReuse] = useKept(kept, "reuse", true);
  const draft: Draft = { text, templates, with_file: file !== null, sweep, finalists, reuse };
  // The check is the same whether or not results are reused.
  const settled = { ...draft, text: useSettled(text), sweep: useSettled(sweep), reuse: false };
  const check = useQuery({
    queryKey: ["draft", target, settled, file],
    queryFn: () => target && backend.checkDraft(target, settled),
    placeholderData: keepPreviousData,
  });
  const problem = check.isError ? problemOf(check.error) : null;
  const isChecked =
    settled.text === text && settled.sweep === sweep && check.isSuccess && !check.isPlaceholderData;
  return {
    draft,
    file,
    setText,
    setTemplates,
    setFile,
    setSweep,
    setFinalists,
    setReuse,
    check: problem ? null : check.data,
    problem,
    isChecked,
  };
}
