import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { EditView } from "../../backend";
import { Button } from "../../ui/Button";
import { Notice, ProblemNotice } from "../../ui/Notice";
import type { Choice } from "../choices";
import { useDecisions } from "../Decisions";
import { isLost, LostValues } from "../LostValues";
import { only, pick } from "../list/selection";
import type { Queue } from "../list/useQueue";
import type { Triage } from "../useTriage";
import { Actions } from "./Actions";
import styles from "./Detail.module.css";
import { ManyEdits } from "./ManyEdits";
import { OneEdit } from "./OneEdit";
import { RowEdits } from "./RowEdits";

type Props = {
  queue: Queue;
  triage: Triage;
  /** Hands the focus back to the list. */
  onActed: () => void;
  /** Shown when nothing is selected. */
  children: ReactNode;
};

/** The right pane. It always shows exactly the edits that its buttons and keys would decide. */
export function DetailPane({ queue, triage, onActed, children }: Props) {
  const { selected, sameRow } = triage;
  const { feedback, dismiss, dismissGoodNews } = useDecisions();
  // "Sent" would be old news beside another list.
  const onLeave = useEffectEvent(dismissGoodNews);
  useEffect(() => () => onLeave(), []);
  const [first] = selected;

  const lost = queue.listed.filter(isLost);

  function selectLost() {
    const ids = lost.map(({ id }) => id);
    onActed();
    queue.select(ids.length > 1 ? pick(only(null), ids) : only(ids[0] ?? null));
  }
  function choose(choice: Choice, edits: EditView[]) {
    onActed();
    triage.choose(choice, edits);
  }
  function send() {
    onActed();
    triage.offer();
  }
  function show(id: number) {
    onActed();
    queue.select(only(id));
  }

  return (
    <div className={styles.pane}>
      <section key={first?.id} className={styles.body} aria-label="Details" tabIndex={first && 0}>
        {!first && children}
        {selected.length > 1 && <ManyEdits edits={selected} />}
        {first && selected.length === 1 && (
          <OneEdit
            edit={first}
            partner={queue.byId.get(first.partner ?? -1)}
            onTake={triage.takeDocument}
          >
            {sameRow.length > 1 && (
              <RowEdits edits={sameRow} current={first} onShow={show} onChoose={choose} />
            )}
          </OneEdit>
        )}
      </section>
      {lost.some((edit) => !selected.includes(edit)) && (
        <div className={styles.feedback}>
          <LostValues lost={lost} onSelect={selectLost} />
        </div>
      )}
      {feedback && (
        <div className={styles.feedback}>
          {"problem" in feedback ? (
            <ProblemNotice
              problem={feedback.problem}
              action={feedback.insist && <Button onPress={feedback.insist}>Reject anyway</Button>}
              onDismiss={dismiss}
            />
          ) : (
            <Notice {...feedback} onDismiss={dismiss} />
          )}
        </div>
      )}
      {first && (
        <Actions edits={selected} onChoose={choose} onCorrect={triage.correct} onSend={send} />
      )}
    </div>
  );
}
