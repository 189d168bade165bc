import { useState } from "react";
import { backend, type Card } from "../backend";
import { useAction } from "../backend/useAction";
import { Diff } from "../review/diff/Diff";
import { compareLines } from "../review/diff/lines";
import { useReviewer } from "../reviewer/Reviewer";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Fact, Facts } from "../ui/Facts";
import { Select, Stack } from "../ui/Form";
import { shortTime } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Lead, Page, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { partsOf, STATUSES } from "./looks";

type Props = { card: Card; others: Card[]; onEdit: () => void; onNewVersion: () => void };

export function CardPane({ card, others, onEdit, onNewVersion }: Props) {
  const { withName } = useReviewer();
  const [retiring, setRetiring] = useState(false);
  const choice = { card_id: card.card_id, version: card.version, digest: card.digest };
  const decide = useAction(
    async (how: "approveCard" | "retireCard") => void (await backend[how](choice)),
  );
  return (
    <Page>
      <Lead title={<Plain text={card.title} />} text={<Plain text={statusInWords(card)} />}>
        {card.status === "draft" ? (
          <Button onPress={onEdit}>Edit</Button>
        ) : (
          <Button onPress={onNewVersion}>New version</Button>
        )}
        {card.status !== "retired" && <Button onPress={() => setRetiring(true)}>Retire</Button>}
        {card.status === "draft" && (
          <Button
            look="primary"
            disabled={decide.running}
            onPress={() => withName(() => decide.run("approveCard"))}
          >
            Approve
          </Button>
        )}
      </Lead>
      {decide.problem && <ProblemNotice problem={decide.problem} />}
      <Facts>
        {partsOf(card)
          .slice(1)
          .map(([label, items]) => (
            <Fact key={label} label={label}>
              {items.map((item, i) => (
                <p key={i}>
                  <Plain text={item} />
                </p>
              ))}
            </Fact>
          ))}
      </Facts>
      {others.length > 0 && <Comparison card={card} others={others} />}
      {retiring && (
        <Dialog
          title={`Retire version ${card.version}?`}
          onClose={() => setRetiring(false)}
          onSubmit={() => {
            setRetiring(false);
            withName(() => decide.run("retireCard"));
          }}
          buttons={
            <>
              <Button onPress={() => setRetiring(false)}>Cancel</Button>
              <Button look="primary" type="submit">
                Retire
              </Button>
            </>
          }
        >
          <p>
            This version will no longer guide the AI model. You can still read it, but to use the
            card again you must approve a new version.
          </p>
        </Dialog>
      )}
    </Page>
  );
}

function Comparison({ card, others }: { card: Card; others: Card[] }) {
  const [version, setVersion] = useState(others.at(-1)?.version ?? "");
  const text = (card?: Card) =>
    (card ? partsOf(card) : []).flatMap(([label, items]) =>
      items.map((item) => `${label}: ${item}`),
    );
  const lines = compareLines(text(others.find((other) => other.version === version)), text(card));
  const options = others.map(
    (other) =>
      [
        other.version,
        `Version ${other.version} (${STATUSES[other.status].word.toLowerCase()})`,
      ] as const,
  );
  return (
    <Section title="Compare versions">
      <Stack>
        <Select label="Compare with" value={version} options={options} onChange={setVersion} />
        <Diff change={{ kind: "lines", caption: `From version ${version} to this one`, lines }} />
      </Stack>
    </Section>
  );
}

function statusInWords({
  version,
  status,
  reviewer,
  approval_timestamp,
  retired_by,
  retired_at,
}: Card): string {
  const by = (name: string | null, at: string | null) =>
    `${name ? ` by ${name}` : ""}${at ? `, ${shortTime(at)}` : ""}`;
  const words = {
    draft: "a draft. It is not used until you approve it, and after that it cannot be changed",
    approved: `approved${by(reviewer, approval_timestamp)}`,
    retired: `retired${by(retired_by, retired_at)}`,
  };
  return `Version ${version}, ${words[status]}.`;
}
