import { useQuery } from "@tanstack/react-query";
import { backend, type RunId } from "../backend";
import { useAction } from "../backend/useAction";
import type { Outcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";

type Props = { run: RunId; onReused: (news: Outcome) => void };

/** Offers the earlier results of a run's untried candidates, such as the model's ideas. */
export function KnownResults({ run, onReused }: Props) {
  const known = useQuery({
    queryKey: ["report", run, "known"],
    queryFn: () => backend.knownResults(run),
  }).data;
  const reuse = useAction(async () =>
    onReused({ tone: "good", title: `Reused ${count(await backend.reuseResults(run), "result")}` }),
  );
  if (reuse.problem) return <ProblemNotice problem={reuse.problem} onDismiss={reuse.dismiss} />;
  return known ? (
    <Notice
      tone="accent"
      title={`${count(known, "waiting candidate")} ${known === 1 ? "has" : "have"} been tested before`}
      detail="Unless you reuse the earlier results, this run tests them again."
      action={
        <Button small disabled={reuse.running} onPress={reuse.run}>
          Reuse the results
        </Button>
      }
    />
  ) : null;
}
