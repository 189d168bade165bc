import { useQuery } from "@tanstack/react-query";
import { useCallback } from "react";
import { backend, type CellValue, type RuleName } from "../backend";
import { oncePerVisit } from "../backend/queries";

export const fieldQuery = (table: string, column: string) =>
  ({
    queryKey: ["field", table, column],
    queryFn: () => backend.valueField(table, column),
    ...oncePerVisit,
  }) as const;

/** Turns a key of another table into "Its name (7)". Any other value stays as it is. */
export function useReferents(table: string, column: string, rule: RuleName | null | undefined) {
  const options = useQuery({ ...fieldQuery(table, column), enabled: rule === "reference" }).data
    ?.options;
  return useCallback(
    (key: CellValue): CellValue =>
      (rule === "reference" &&
        key !== null &&
        options?.find(({ value }) => value === String(key))?.label) ||
      key,
    [rule, options],
  );
}
