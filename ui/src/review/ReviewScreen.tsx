import { useEffect, useRef, useState } from "react";
import type { EditView, Listing, Status } from "../backend";
import { useEdits } from "../backend/queries";
import { Delivery } from "../delivery/Delivery";
import { ValueDialog } from "../rows/ValueDialog";
import { Loaded, Loading } from "../ui/Page";
import { Screen } from "../ui/Screen";
import { nameOf } from "./choices";
import { useDecisions } from "./Decisions";
import { DetailPane } from "./detail/DetailPane";
import { textOf } from "./diff/change";
import { usePreloading } from "./evidence/usePreloading";
import type { Filter } from "./filters";
import { ListPane } from "./list/ListPane";
import { type Listed, useListed } from "./list/useListed";
import { useQueue } from "./list/useQueue";
import { NothingSelected } from "./NothingSelected";
import { OverrideDialog } from "./OverrideDialog";
import { RejectDialog } from "./RejectDialog";
import styles from "./ReviewScreen.module.css";
import { ReviewTabs } from "./ReviewTabs";
import { SendDialog } from "./SendDialog";
import { ConfirmedSheet } from "./sheet/ConfirmedSheet";
import { useTriage } from "./useTriage";
import { VIEWS, type ViewId } from "./views";

/** How long the list waits for new documents to be read, since their evidence decides its order. */
const READING_WAIT_MS = 3000;

type Props = { view: ViewId; status: Status; group?: string };

export function ReviewScreen(props: Props) {
  const { view, status } = props;
  const edits = useEdits();
  return (
    <Screen
      title="Review"
      about={VIEWS[view].about}
      tools={<Delivery status={status} />}
      tabs={<ReviewTabs status={status} current={view} />}
    >
      <Loaded query={edits} what="the edits">
        {(data) => (
          <OnceRead
            listing={data}
            // The top of a long list has only just been read, and its rest may take seconds.
            current={!data.is_whole || edits.isFetchedAfterMount || !edits.isFetching}
            {...props}
          />
        )}
      </Loaded>
    </Screen>
  );
}

/** A list keeps the order that it starts with, so it does not start from an outdated cache. */
function OnceRead({ current, ...props }: Props & { listing: Listing; current: boolean }) {
  const [ready, setReady] = useState(false);
  const { edits, is_whole } = props.listing;
  const isAtHand = is_whole || (props.view === "proposed" && !props.group && edits.length > 0);
  const reading = edits.some(({ evidence }) => evidence?.result === "reading");
  if (!ready && current && isAtHand && !reading) setReady(true);
  useEffect(() => {
    const timer = setTimeout(() => setReady(true), READING_WAIT_MS);
    return () => clearTimeout(timer);
  }, []);
  return ready && isAtHand ? (
    <Filtered key={props.view} {...props} />
  ) : (
    <Loading what={reading ? "the documents" : "the edits"} />
  );
}

function Filtered({ listing, group, ...props }: Props & { listing: Listing }) {
  const [filter, onFilter] = useState<Filter>({ text: "", chosen: { group } });
  const { listed, query, showOlder } = useListed(listing, VIEWS[props.view], filter);
  const review = listed && <Review {...{ listed, filter, onFilter, showOlder }} {...props} />;
  if (!query.isEnabled) return review;
  return (
    <Loaded query={query} what="the edits">
      {() => review}
    </Loaded>
  );
}

type ReviewProps = Omit<Props, "group"> & {
  listed: Listed;
  filter: Filter;
  onFilter: (filter: Filter) => void;
  showOlder: () => void;
};

function Review({ listed, filter, onFilter, showOlder, ...props }: ReviewProps) {
  const queue = useQueue(listed, VIEWS[props.view], filter, onFilter);
  const [sheet, setSheet] = useState<number[] | null>(null);
  const triage = useTriage(queue, sheet !== null);
  usePreloading(queue);
  const { rejecting, correcting, overriding, offering } = triage;
  const { replace } = useDecisions();
  const list = useRef<HTMLDivElement>(null);
  const bare = queue.layout.order.length === 0 && !queue.filtered;

  function approveSheet(edits: EditView[]) {
    setSheet(null);
    triage.choose("approve", edits);
  }
  if (sheet) {
    return (
      <ConfirmedSheet
        ids={sheet}
        byId={queue.byId}
        onApprove={approveSheet}
        onClose={() => setSheet(null)}
      />
    );
  }

  return (
    <div className={styles.panes} data-bare={bare || undefined}>
      {!bare && (
        <ListPane
          queue={queue}
          list={list}
          onUndo={triage.undoLast}
          onShowConfirmed={() => setSheet(queue.confirmed)}
          onShowOlder={showOlder}
        />
      )}
      <DetailPane queue={queue} triage={triage} onActed={() => list.current?.focus()}>
        <NothingSelected queue={queue} {...props} />
      </DetailPane>
      {rejecting && <RejectDialog edits={rejecting} onDone={triage.finishRejecting} />}
      {overriding && <OverrideDialog edits={overriding.edits} onDone={triage.finishOverriding} />}
      {offering && <SendDialog edits={offering} onDone={triage.finishOffering} />}
      {correcting && (
        <ValueDialog
          title={`Correct ${nameOf([correcting])}`}
          table={correcting.table}
          column={correcting.column}
          rule={correcting.rule}
          initial={textOf(correcting.after)}
          hint="Your value replaces the proposed one, and goes through the same checks. You then approve it."
          propose={(value) => replace(correcting, value)}
          onDone={triage.finishCorrecting}
        />
      )}
    </div>
  );
}
