import { backend, type Resolution, type RunSummary, type StopReason } from "../backend";
import { useAction } from "../backend/useAction";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";

const FOR_CONNECTIONS: (StopReason | null)[] = [
  "AUTHENTICATION_REQUIRED",
  "HUMAN_VERIFICATION_REQUIRED",
  "MODEL_UNAVAILABLE",
];

/** What a run that is not running needs from a person. */
export function Attention({ run, onResume }: { run: RunSummary; onResume: () => void }) {
  const navigate = useNavigate();
  const resolve = useAction(async (how: Resolution) => {
    await backend.resolveLost(run.run_id, how);
    if (how === "resend") onResume();
  });
  const connections = FOR_CONNECTIONS.includes(run.stop_code) && (
    <Button small onPress={() => navigate({ screen: "connections" })}>
      Open Connections
    </Button>
  );
  return (
    <>
      {run.resumes_itself ? (
        <Notice
          tone="accent"
          title="The run will resume by itself as soon as it can. Leave Alpha Desk running."
          action={connections}
        />
      ) : (
        connections && (
          <Notice
            tone="warn"
            title="Put this right under Connections, and then press Resume."
            action={connections}
          />
        )
      )}
      {run.in_doubt > 0 && !run.resumes_itself && (
        <Notice
          tone="warn"
          title={`BRAIN has not said what became of ${count(run.in_doubt, "request")}`}
          detail="“Resume” looks for the results again, at no cost. “Send again” repeats each request, which spends quota twice if the first one did arrive. “Give up” goes without those results."
          action={
            <>
              <Button small disabled={resolve.running} onPress={() => resolve.run("resend")}>
                Send again
              </Button>
              <Button small disabled={resolve.running} onPress={() => resolve.run("give_up")}>
                Give up
              </Button>
            </>
          }
        />
      )}
      {resolve.problem && <ProblemNotice problem={resolve.problem} onDismiss={resolve.dismiss} />}
      {run.repairs_without_card > 0 && (
        <Notice
          tone="warn"
          title={`${count(run.repairs_without_card, "repair")} skipped, because no approved method card fits`}
          action={
            <Button small onPress={() => navigate({ screen: "cards" })}>
              Open the cards
            </Button>
          }
        />
      )}
    </>
  );
}
