import { useQuery } from "@tanstack/react-query";
import { backend, type Invitation, type Provider } from "../backend";
import { type Outcome, useOutcome } from "../delivery/useOutcome";
import { DropTarget } from "../documents/DropTarget";
import { useReviewer } from "../reviewer/Reviewer";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Quiet } from "../ui/Facts";
import { count, number } from "../ui/format";
import { Lead, Link, Offer, Page, Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import styles from "./Providers.module.css";
import { useFiling } from "./useFiling";
import { useFilling } from "./useFilling";

export function ProviderPane({ provider }: { provider: Provider }) {
  const { name, key, funds, last_review, review_finished, open_edits, notes } = provider;
  const navigate = useNavigate();
  const { withName } = useReviewer();
  const { run, running, notice } = useOutcome();
  const filing = useFiling(name);
  const filling = useFilling(name, { provider: name });
  const lines = useQuery({
    queryKey: ["invitations", name],
    queryFn: () => backend.invitations(name),
  });

  async function mark(key: number): Promise<Outcome> {
    const value = review_finished ? "0" : "1";
    await backend.proposeValue({
      table: "PromptProviderFunds",
      key,
      column: "ReviewFinished",
      value,
      source: null,
    });
    return {
      tone: "good",
      title: `Proposed ReviewFinished = ${value}`,
      detail: "Approve it under To review, like any other edit.",
    };
  }

  const facts = [
    count(funds.length, "fund"),
    last_review ? `last reviewed ${last_review}` : "never reviewed",
    review_finished && "review finished",
  ];
  return (
    <Page wide>
      <Lead title={<Plain text={name || "No provider"} />} text={facts.filter(Boolean).join(" · ")}>
        {key !== null && (
          <Button disabled={running} onPress={() => withName(() => run(() => mark(key)))}>
            {review_finished ? "Mark review unfinished" : "Mark review finished"}
          </Button>
        )}
        {open_edits > 0 && (
          <Button
            look="primary"
            onPress={() => navigate({ screen: "review", view: "proposed", provider: name })}
          >
            Review its edits
          </Button>
        )}
      </Lead>
      {notice}
      {key !== null && (
        <Section title="To start its review, paste this into your assistant">
          {lines.data?.map((invitation) => (
            <Line key={invitation.client} {...invitation} />
          ))}
        </Section>
      )}
      <Section
        title="Funds"
        tools={
          <>
            {filling.button}
            {filing.button}
          </>
        }
      >
        <div className={styles.notices}>
          {filing.notice}
          {filling.notice}
        </div>
        <Table columns={["Fund", "Name", "Still missing", "Open edits"]}>
          {funds.map((fund) => (
            <tr key={fund.key}>
              <td>
                <Link onPress={() => navigate({ screen: "fund", key: fund.key })}>
                  <Plain text={fund.label || `ID ${fund.key}`} />
                </Link>
              </td>
              <td data-fills>
                <Plain text={fund.name} />
                <Quiet>
                  {fund.closed && " · closed"}
                  {fund.processed && " · processed"}
                </Quiet>
              </td>
              <td data-fills title={fund.missing.join(", ")}>
                <Quiet>{fund.missing.join(", ") || "Nothing"}</Quiet>
              </td>
              <td>{fund.open_edits > 0 && number(fund.open_edits)}</td>
            </tr>
          ))}
        </Table>
      </Section>
      {notes && (
        <Section title="Notes">
          <p className={styles.notes}>
            <Plain text={notes} />
          </p>
        </Section>
      )}
      {filing.dialog}
      <DropTarget
        title={`Match to the funds of ${name || "no provider"}`}
        text="Each file is matched to a fund by its ISIN. You see a preview before anything is copied."
        onDrop={() => filing.plan("drop")}
      />
    </Page>
  );
}

function Line({ client, line }: Invitation) {
  return (
    <Offer
      title={client}
      text={
        <code className={styles.line}>
          <Plain text={line} />
        </code>
      }
    >
      <CopyButton text={line} />
    </Offer>
  );
}
