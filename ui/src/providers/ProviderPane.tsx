import { useQuery } from "@tanstack/react-query";
import { backend, type GroupReview, type Invitation, type Provider, type RowKey } from "../backend";
import { type Outcome, useOutcome } from "../delivery/useOutcome";
import { DropTarget } from "../documents/DropTarget";
import { useReviewer } from "../reviewer/Reviewer";
import { useFilling } from "../rows/useFilling";
import { useNewRow } from "../rows/useNewRow";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { columnLabel } from "../ui/columns";
import { Quiet } from "../ui/Facts";
import { count, number } from "../ui/format";
import { Notices } from "../ui/Notice";
import { Lead, Link, Offer, Page, Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { keyText } from "../ui/rows";
import styles from "./Providers.module.css";
import { Reviewers } from "./Reviewers";
import { useFiling } from "./useFiling";

/** A person who works alone has no `reviews`. */
type Props = { provider: Provider; reviews?: GroupReview[] };

export function ProviderPane({ provider, reviews }: Props) {
  const { name, key, funds, new_funds, last_review, review_finished, open_edits, notes } = provider;
  const table = provider.funds_table;
  const navigate = useNavigate();
  const { withName } = useReviewer();
  const { run, running, notice } = useOutcome();
  const filing = useFiling(table, name);
  const filling = useFilling(name, "fund", { group: { table, name } });
  const adding = useNewRow(table, "fund", name);
  const lines = useQuery({
    queryKey: ["invitations", name],
    queryFn: () => backend.invitations(name),
  });

  const open = (key: RowKey) =>
    navigate({ screen: "row", row: { table, key }, under: "providers" });
  async function mark(key: RowKey): Promise<Outcome> {
    await backend.setReviewFinished(key, !review_finished);
    return {
      tone: "good",
      title: `Proposed marking the review ${review_finished ? "unfinished" : "finished"}`,
      detail: "Approve it under Review, like any other edit.",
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
            onPress={() => navigate({ screen: "review", view: "proposed", group: name })}
          >
            Review its edits
          </Button>
        )}
      </Lead>
      {notice}
      {reviews && name !== "" && <Reviewers provider={name} reviews={reviews} />}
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
            {adding.button}
          </>
        }
      >
        <Notices>
          {filing.notice}
          {filling.notice}
        </Notices>
        <Table columns={["Fund", "Name", "Still missing", "Open edits"]}>
          {funds.map((fund) => (
            <tr key={keyText(fund.key)}>
              <td>
                <Link onPress={() => open(fund.key)}>
                  <Plain text={fund.label || `ID ${keyText(fund.key)}`} />
                </Link>
              </td>
              <td data-fills>
                <Plain text={fund.name} />
                <Quiet>
                  {fund.closed && " · closed"}
                  {fund.processed && " · processed"}
                </Quiet>
              </td>
              <td data-fills title={listed(fund.missing)}>
                <Quiet>{listed(fund.missing) || "Nothing"}</Quiet>
              </td>
              <td>{fund.open_edits > 0 && number(fund.open_edits)}</td>
            </tr>
          ))}
          {new_funds.map(({ key, label, title }) => (
            <tr key={keyText(key)}>
              <td>
                <Link onPress={() => open(key)}>
                  <Plain text={label} />
                </Link>
              </td>
              <td data-fills>
                <Plain text={title ?? ""} />
              </td>
              <td colSpan={2}>
                <Quiet>New, and not yet published</Quiet>
              </td>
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
      {adding.dialog}
      <DropTarget
        title={`Match to the funds of ${name || "no provider"}`}
        text="Each file is matched to a fund by its ISIN. You see a preview before anything is copied."
        onDrop={() => filing.plan("drop")}
      />
    </Page>
  );
}

const listed = (columns: string[]) => columns.map(columnLabel).join(", ");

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
