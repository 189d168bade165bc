import { useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { type EditView, problemOf, type Status } from "../backend";
import { editsQuery, refresh } from "../backend/queries";
import { Delivery } from "../delivery/Delivery";
import type { Navigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { ProblemNotice } from "../ui/Notice";
import { Screen } from "../ui/Screen";
import { DetailPane } from "./detail/DetailPane";
import { ListPane } from "./list/ListPane";
import { useQueue } from "./list/useQueue";
import { NothingSelected } from "./NothingSelected";
import { RejectDialog } from "./RejectDialog";
import styles from "./ReviewScreen.module.css";
import { useTriage } from "./useTriage";
import { VIEWS, type ViewId } from "./views";

type Props = { view: ViewId; status: Status; navigate: Navigate };

export function ReviewScreen(props: Props) {
  const { title, about } = VIEWS[props.view];
  const edits = useQuery({ ...editsQuery, staleTime: Infinity });
  const retry = <Button onPress={refresh}>Try again</Button>;
  return (
    <Screen title={title} about={about} tools={<Delivery status={props.status} />}>
      {edits.isError ? (
        <div className={styles.message}>
          <ProblemNotice problem={problemOf(edits.error)} action={retry} />
        </div>
      ) : edits.data ? (
        <Review key={props.view} edits={edits.data} {...props} />
      ) : (
        <p className={styles.loading}>Reading the edits…</p>
      )}
    </Screen>
  );
}

function Review({ edits, ...props }: Props & { edits: EditView[] }) {
  const queue = useQueue(edits, VIEWS[props.view]);
  const triage = useTriage(queue);
  const list = useRef<HTMLDivElement>(null);
  const bare = queue.layout.order.length === 0 && queue.filter === "";
  return (
    <div className={styles.panes} data-bare={bare || undefined}>
      {!bare && <ListPane queue={queue} list={list} onUndo={triage.undoLast} />}
      <DetailPane queue={queue} triage={triage} onActed={() => list.current?.focus()}>
        <NothingSelected queue={queue} {...props} />
      </DetailPane>
      {triage.rejecting && (
        <RejectDialog edits={triage.rejecting} onDone={triage.finishRejecting} />
      )}
    </div>
  );
}
