import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { backend, type Match, problemOf, type RowRef } from "../../backend";
import { oncePerVisit } from "../../backend/queries";
import { useSettled } from "../../ui/useSettled";

export type Search = ReturnType<typeof useSearch>;

const NONE: Match[] = [];

/** Searches as the person types, starting at the page that is open, and turns to each match. */
export function useSearch(row: RowRef, file: string, page: number, turnTo: (page: number) => void) {
  const [text, setText] = useState("");
  const sought = useSettled(text.trim());
  const query = useQuery({
    queryKey: ["matches", row, file, sought],
    queryFn: () => backend.findInDocument(row, file, sought),
    enabled: sought !== "",
    ...oncePerVisit,
  });
  const matches = query.data ?? NONE;
  const [current, setCurrent] = useState<Match>();

  function show(match: Match | undefined) {
    setCurrent(match);
    if (match) turnTo(match.page);
  }
  const begin = useEffectEvent((found: Match[]) =>
    show(found.find((match) => match.page >= page) ?? found[0]),
  );
  useEffect(() => begin(matches), [matches]);

  // Until the typing has paused, the matches are those of an earlier text.
  const isAnswered = query.isSuccess && sought === text.trim();
  const index = current ? matches.indexOf(current) : -1;
  return {
    text,
    setText,
    matches,
    index,
    current,
    isAnswered,
    problem: query.isError ? problemOf(query.error) : null,
    step: (by: 1 | -1) => isAnswered && show(matches.at((index + by) % matches.length)),
  };
}
