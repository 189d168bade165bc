import { useQuery } from "@tanstack/react-query";
import { backend, type CandidateDetail } from "../backend";
import { oncePerVisit } from "../backend/queries";
import { useAction } from "../backend/useAction";
import { added } from "../runs/added";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { Dialog } from "../ui/Dialog";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Loaded } from "../ui/Page";
import { BriefView, useHasModel } from "./BriefView";

export function RepairDialog({
  candidate,
  onClose,
}: {
  candidate: CandidateDetail;
  onClose: () => void;
}) {
  const { id, number, expression } = candidate;
  const brief = useQuery({
    queryKey: ["repair-brief", id],
    queryFn: () => backend.repairBrief(id),
    ...oncePerVisit,
  });
  const send = useAction(() => backend.repair(id));
  const hasModel = useHasModel();
  const isReady = brief.data && "ready" in brief.data && !send.result;
  return (
    <Dialog
      wide
      title={`Repair candidate ${number}`}
      onSubmit={send.run}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Close</Button>
          {isReady && (
            <Button look="primary" type="submit" disabled={!hasModel || send.running}>
              {send.running ? "Waiting for the model…" : "Send"}
            </Button>
          )}
        </>
      }
    >
      <Code label="Expression" text={expression} />
      {send.result ? (
        <div role="status">
          <Notice
            {...(send.result.action === "REPAIR"
              ? added(send.result)
              : { tone: "quiet", title: send.result.reason })}
          />
        </div>
      ) : (
        <Loaded inline query={brief} what="the candidate">
          {(brief) =>
            brief.ready ? (
              <BriefView brief={brief.ready} />
            ) : (
              <Notice tone="warn" title={brief.skipped} />
            )
          }
        </Loaded>
      )}
      {send.problem && <ProblemNotice problem={send.problem} />}
    </Dialog>
  );
}
