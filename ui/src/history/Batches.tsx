// What was published or proposed in one step, and can be taken back in one.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CheckCheck, CircleDashed, Layers } from "lucide-react";
import { useState } from "react";
import { type Batch, type BatchKind, backend } from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { useReviewer } from "../reviewer/Reviewer";
import { useSync } from "../sync/Sync";
import { useIsInTeam } from "../team/queries";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Empty } from "../ui/Empty";
import { Quiet } from "../ui/Facts";
import { count, exactTime, number, shortTime } from "../ui/format";
import { type Look, Mark } from "../ui/Mark";
import { Loaded, Page, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { revertedReport } from "./reports";

const AT_ONCE = 100;

const KINDS: Record<BatchKind, Look> = {
  proposed: { word: "Proposed", tone: "accent", icon: CircleDashed },
  published: { word: "Published", tone: "good", icon: CheckCheck },
};

export function Batches() {
  const [limit, setLimit] = useState(AT_ONCE);
  const [chosen, choose] = useState<Batch | null>(null);
  const { withName } = useReviewer();
  const { run, running, notice } = useOutcome();
  const [isInTeam, sync] = [useIsInTeam(), useSync()];
  const batches = useQuery({
    queryKey: ["history", "batches", limit],
    queryFn: () => backend.batches(limit),
    placeholderData: keepPreviousData,
  });
  function revert({ id }: Batch) {
    choose(null);
    run(async () => {
      // The team's news can be ahead of the replica, which must hold a value to take it back.
      if (isInTeam) await sync.start();
      return revertedReport(await backend.revertBatch(id));
    });
  }
  return (
    <Loaded query={batches} what="the batches">
      {(batches) =>
        batches.length === 0 ? (
          <Empty
            icon={Layers}
            title="No batches yet"
            text="A batch is a group of edits that you publish, import, paste or fix in one step. Each is listed here, so that you can take it back."
          />
        ) : (
          <Page wide>
            {notice}
            <Table columns={["When", "What", "Batch", "Edits", "By", ""]}>
              {batches.map((batch) => (
                <tr key={batch.id}>
                  <td title={exactTime(batch.at)}>
                    <Quiet>{shortTime(batch.at)}</Quiet>
                  </td>
                  <td>
                    <Mark {...KINDS[batch.kind]} />
                  </td>
                  <td data-fills title={batch.title}>
                    <Plain text={batch.title} />
                  </td>
                  <td>{number(batch.edits)}</td>
                  <td>
                    <Plain text={batch.by} />
                  </td>
                  <td>
                    <Button
                      look="quiet"
                      small
                      disabled={running}
                      onPress={() => withName(() => choose(batch))}
                    >
                      Revert
                    </Button>
                  </td>
                </tr>
              ))}
            </Table>
            {batches.length === limit && (
              <Button onPress={() => setLimit(limit + 5 * AT_ONCE)}>Show older</Button>
            )}
            {chosen && (
              <RevertDialog batch={chosen} onRevert={revert} onClose={() => choose(null)} />
            )}
          </Page>
        )
      }
    </Loaded>
  );
}

type Props = { batch: Batch; onRevert: (batch: Batch) => void; onClose: () => void };

function RevertDialog({ batch, onRevert, onClose }: Props) {
  const buttons = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button look="primary" onPress={() => onRevert(batch)}>
        Revert {count(batch.edits, "edit")}
      </Button>
    </>
  );
  return (
    <Dialog title={`Revert “${batch.title}”?`} buttons={buttons} onClose={onClose}>
      <p>
        For each value that was published, Alpha Desk proposes the earlier value. You then approve
        it like any other edit. Edits that have not been published are rejected.
      </p>
      <p>A cell that someone has changed since is left as it is.</p>
    </Dialog>
  );
}
