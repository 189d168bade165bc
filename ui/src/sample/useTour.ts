import { useQuery } from "@tanstack/react-query";
import { backend, type Status } from "../backend";
import { useAction } from "../backend/useAction";

/** `done` is null while the checklist is hidden, and on a home that is no sample. */
export function useTour({ sample }: Status) {
  const { data } = useQuery({ queryKey: ["tour"], queryFn: backend.tour, enabled: sample });
  return {
    done: data?.done ?? null,
    isResearchApart: data?.research_is_apart ?? false,
    show: useAction(backend.showTour),
  };
}
