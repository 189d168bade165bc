// An import that a person is still putting together.

import type {
  PickedPrices,
  PriceChoices,
  PriceForm,
  PricePreview,
  PriceSet,
  PriceSource,
  PriceTableKind,
} from "../backend";

export type Part = { source: PriceSource; label: string; kind: PriceTableKind | null };

export type Draft = {
  parts: Part[];
  /** What the person has typed or chosen, if anything. */
  name: string | null;
  suggestedName: string;
  choices: PriceChoices;
};

export const newDraft = (name: string | null = null): Draft => ({
  parts: [],
  name,
  suggestedName: "",
  choices: { dates: null, decimal: null, columns: {}, wide: null, wide_field: null, merge: null },
});

export const withParts = (draft: Draft, parts: Part[], suggestedName: string): Draft => ({
  ...draft,
  parts: [...draft.parts, ...parts],
  suggestedName: draft.parts.length === 0 ? suggestedName : draft.suggestedName,
});

export const withFiles = (draft: Draft, { files, name }: PickedPrices): Draft =>
  withParts(
    draft,
    files.map(([id, label]) => ({ source: { from: "file", id }, label, kind: null })),
    name,
  );

/** Files that hold no prices are meant for the set that was in view. */
export function nameOf(draft: Draft, preview: PricePreview | undefined, inView?: PriceSet): string {
  const tables = preview?.tables ?? [];
  const isFurther = tables.length > 0 && tables.every(({ kind }) => kind !== "prices");
  return (
    draft.name ?? (isFurther && inView && !inView.synthetic ? inView.name : draft.suggestedName)
  );
}

export const formOf = ({ parts, choices }: Draft, name: string): PriceForm => ({
  name,
  sources: parts.map(({ source, kind }) => [source, kind]),
  choices,
});

export const setNamed = (sets: PriceSet[], name: string | undefined) =>
  sets.find((set) => set.name.toLowerCase() === name?.trim().toLowerCase());
