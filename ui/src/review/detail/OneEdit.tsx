import type { ReactNode } from "react";
import type { Decision, EditView } from "../../backend";
import { useNavigate } from "../../shell/routes";
import { ColumnName } from "../../ui/ColumnName";
import { Fact, Facts, Quiet } from "../../ui/Facts";
import { capitalised } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Link } from "../../ui/Page";
import { Plain } from "../../ui/Plain";
import { keyText, rowOf } from "../../ui/rows";
import { Time } from "../../ui/Time";
import { EditMark } from "../StateMark";
import styles from "./Detail.module.css";
import { EditChange } from "./EditChange";
import { Sources } from "./Sources";
import { OfferFacts, TeamNotice } from "./TeamParts";

const VIA: Record<Decision["via"], string> = {
  app: "in the app",
  cli: "on the command line",
  auto: "automatically",
  mcp: "through an assistant",
  sync: "during a sync",
};

type Props = {
  edit: EditView;
  partner: EditView | undefined;
  onTake?: () => void;
  children: ReactNode;
};

export function OneEdit({ edit, partner, onTake, children }: Props) {
  const { decision, noun, proposer } = edit;
  // The client's name ends with the sender's, who is usually the proposer too.
  const isPassedOn = proposer !== null && !edit.client.endsWith(proposer);
  const navigate = useNavigate();
  const awaitsOrigin = edit.new_row !== null && edit.state !== "landed";
  return (
    <>
      <header className={styles.header}>
        <div>
          <p className={styles.above}>
            <Plain text={[edit.group, edit.title].filter(Boolean).join(" · ")} />
          </p>
          <h2>
            <Plain text={edit.label} /> <span className={styles.slash}>/</span>{" "}
            <ColumnName name={edit.column} />
          </h2>
        </div>
        <EditMark edit={edit} filled />
      </header>
      {edit.new_row !== null && edit.state === "proposed" && (
        <Notice
          tone="accent"
          title={`This adds a new ${noun}`}
          detail="You approve or reject all of its values together. Once it is published, it cannot be reverted."
        />
      )}
      {edit.attention?.code === "row_exists" && (
        <Notice
          tone="accent"
          title={`If you press Keep ours, your values become edits to their ${noun}. It is not added a second time.`}
        />
      )}
      <TeamNotice edit={edit} />
      <EditChange edit={edit} onTake={onTake} />
      <Facts>
        <Fact label={edit.sources.length > 1 ? "Sources" : "Source"}>
          <Sources sources={edit.sources} />
        </Fact>
        <Fact label="Proposed by">
          <Plain text={edit.client} />{" "}
          <Quiet>
            {isPassedOn && <Plain text={`· first proposed on ${proposer}’s computer `} />}·{" "}
            <Time at={edit.proposed_at} />
          </Quiet>
        </Fact>
        <OfferFacts edit={edit} />
        {decision && (
          <Fact label="Decided by">
            <Plain text={decision.by} />{" "}
            <Quiet>
              {VIA[decision.via]} · <Time at={decision.at} />
            </Quiet>
          </Fact>
        )}
        {decision?.reason && (
          <Fact label="Reason">
            <Plain text={decision.reason} />
          </Fact>
        )}
        {edit.sent && edit.state === "approved" && (
          <Fact label="Sent">The next sync will show whether it reached the team’s database.</Fact>
        )}
        {partner && (
          <Fact label="Goes with">
            <ColumnName name={partner.column} />{" "}
            <Quiet>· the two are approved or rejected together</Quiet>
          </Fact>
        )}
        <Fact label="Record">
          <Quiet>
            Edit {edit.id} · {edit.table},{" "}
            {awaitsOrigin ? "a new row" : <Plain text={`key ${keyText(edit.key)}`} />}
            {edit.row_present && " · "}
          </Quiet>
          {edit.row_present && (
            <Link onPress={() => navigate({ screen: "row", row: rowOf(edit) })}>
              {capitalised(noun)}’s page
            </Link>
          )}
        </Fact>
      </Facts>
      {children}
    </>
  );
}
