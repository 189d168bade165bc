import { useQuery } from "@tanstack/react-query";
import { backend } from "../backend";
import { oncePerVisit } from "../backend/queries";
import { hintOf } from "../ui/hints";
import { Notice } from "../ui/Notice";

/** Shown only where secrets cannot be kept. */
export function KeychainNotice() {
  const problem = useQuery({
    queryKey: ["keychain"],
    queryFn: backend.keychainProblem,
    ...oncePerVisit,
  }).data;
  return problem && <Notice tone="warn" title={problem.message} detail={hintOf(problem)} />;
}
