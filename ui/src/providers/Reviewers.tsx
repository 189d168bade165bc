// Who in the team is at work on a provider, so that two people do not research it unawares.

import { backend, type GroupReview } from "../backend";
import { useAction } from "../backend/useAction";
import { useReviewer } from "../reviewer/Reviewer";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Plain } from "../ui/Plain";
import styles from "./Providers.module.css";

export function ReviewersLine({ reviews = [] }: { reviews?: GroupReview[] }) {
  const names = new Set(reviews.map(({ by, is_own }) => (is_own ? "you" : by)));
  return (
    names.size > 0 && (
      <small className={styles.reviewers} data-own={reviews.every(isOwn) || undefined}>
        <Plain text={`In review by ${[...names].join(", ")}`} />
      </small>
    )
  );
}

export function Reviewers({ provider, reviews }: { provider: string; reviews: GroupReview[] }) {
  const { withName } = useReviewer();
  const isMine = reviews.some(isOwn);
  const announce = useAction(() => backend.announceReview(provider, isMine));
  const others = reviews.filter((review) => !isOwn(review)).map(sentence);
  const lines = [
    ...others,
    ...(isMine ? ["Your team sees that you are reviewing this provider."] : []),
  ];
  return (
    <>
      <Notice
        tone={others.length > 0 ? "warn" : isMine ? "accent" : "quiet"}
        title={
          lines.join("\n") || "Nobody in your team has said that they are reviewing this provider."
        }
        action={
          <Button small onPress={() => announce.running || withName(() => announce.run())}>
            {isMine ? "I have stopped" : "I am reviewing it"}
          </Button>
        }
      />
      {announce.problem && <ProblemNotice problem={announce.problem} />}
    </>
  );
}

const isOwn = ({ is_own }: GroupReview) => is_own;

function sentence({ by, is_announced, open_edits }: GroupReview): string {
  const edits = `has ${count(open_edits, "open edit")}`;
  if (!is_announced) return `${by} ${edits} for this provider.`;
  return `${by} is reviewing this provider${open_edits > 0 ? `, and ${edits} for it` : ""}.`;
}
