// What would go where, before any file is copied.

import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Destination, FilingPreview, MatchedRow, Placement } from "../backend";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Quiet } from "../ui/Facts";
import { Select } from "../ui/Form";
import { count, number } from "../ui/format";
import { reveal } from "../ui/hidden";
import { Plain } from "../ui/Plain";
import { keyText } from "../ui/rows";
import styles from "./FilingDialog.module.css";
import { ALL, type Answers, NONE, placementsOf } from "./placements";

/** What needs a person's eye comes first. */
const GROUPS: [Destination["kind"], string][] = [
  ["unsure", "For you to choose"],
  ["unreadable", "Not readable, and left out"],
  ["unmatched", "Matching no fund, and left out"],
  ["matched", "Matched by ISIN"],
];

type Props = {
  provider: string;
  preview: FilingPreview;
  onFile: (placements: Placement[]) => void;
  onCancel: () => void;
};

export function FilingDialog({ provider, preview, onFile, onCancel }: Props) {
  const { files, rows_without_isin: bare } = preview;
  const [answers, setAnswers] = useState<Answers>({});
  // Or a choice in the list, which comes first, would take the focus.
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => cancel.current?.focus(), []);
  const placements = placementsOf(files, answers);
  const matched = files.filter(({ destination }) => destination.kind === "matched").length;
  const rows = files.map((planned, index) => ({ ...planned, index }));

  function cellOf(destination: Destination, index: number): ReactNode {
    switch (destination.kind) {
      case "matched":
        return destination.rows.map((fund) => <Fund key={keyText(fund.key)} fund={fund} />);
      case "unsure":
        return (
          <Choice
            funds={destination.rows}
            answer={answers[index] ?? NONE}
            onAnswer={(answer) => setAnswers({ ...answers, [index]: answer })}
          />
        );
      case "unmatched":
        return <Quiet>{whyUnmatched(destination)}</Quiet>;
      case "unreadable":
        return (
          <Quiet>
            <Plain text={destination.reason} />
          </Quiet>
        );
    }
  }

  return (
    <Dialog
      title={`Add documents to the funds of ${provider || "no provider"}`}
      wide
      onSubmit={() => onFile(placements)}
      onClose={onCancel}
      buttons={
        <>
          <Button ref={cancel} onPress={onCancel}>
            Cancel
          </Button>
          <Button look="primary" type="submit" disabled={placements.length === 0}>
            Add {count(placements.length, "document")}
          </Button>
        </>
      }
    >
      <p>
        {number(matched)} of {count(files.length, "file")} matched. Nothing has been copied yet, and
        your own files stay where they are.
        {bare > 0 &&
          ` ${count(bare, "fund")} cannot be matched, because the database has no ISIN for ${bare === 1 ? "it" : "them"}. Add such a fund’s files on the fund’s own page.`}
      </p>
      <section className={styles.files} aria-label="Files">
        {GROUPS.map(([kind, title]) => {
          const group = rows.filter(({ destination }) => destination.kind === kind);
          return (
            group.length > 0 && (
              <div key={kind} data-group={kind}>
                <h3>
                  {title} <Quiet>· {number(group.length)}</Quiet>
                </h3>
                <dl>
                  {group.map(({ file, destination, index }) => (
                    <div key={index}>
                      <dt>
                        <Plain text={file} />
                      </dt>
                      <dd>{cellOf(destination, index)}</dd>
                    </div>
                  ))}
                </dl>
              </div>
            )
          );
        })}
      </section>
    </Dialog>
  );
}

/** An option can hold only text, so this is `Plain` without its marks. */
const spelledOut = (text: string) =>
  reveal(text)
    .map((piece) => piece.text)
    .join("");

function whyUnmatched({ own_isin, isins }: { own_isin: string | null; isins: number }): string {
  if (own_isin) return `Its ISIN is ${own_isin}`;
  return isins > 0
    ? `None of its ${count(isins, "ISIN")} belongs to one of these funds`
    : "It gives no ISIN";
}

function Fund({ fund: { label, name, has_it_already } }: { fund: MatchedRow }) {
  return (
    <p>
      <strong>
        <Plain text={label} />
      </strong>{" "}
      <Quiet>
        <Plain text={name} />
        {has_it_already && " · has it already"}
      </Quiet>
    </p>
  );
}

type ChoiceProps = { funds: MatchedRow[]; answer: string; onAnswer: (answer: string) => void };

function Choice({ funds, answer, onAnswer }: ChoiceProps) {
  const several = funds.length > 1;
  const each = funds.map(({ label, name, has_it_already }, place): [string, string] => [
    String(place),
    spelledOut([label, name, has_it_already && "has it already"].filter(Boolean).join(" · ")),
  ]);
  const all: [string, string][] = several
    ? [[ALL, `Add to all ${count(funds.length, "fund")}`]]
    : [];
  return (
    <Select
      label={
        several
          ? `It has the ISINs of ${count(funds.length, "fund")}`
          : "It has one fund’s ISIN, among others"
      }
      value={answer}
      options={[[NONE, "Leave it out"], ...all, ...each]}
      onChange={onAnswer}
    />
  );
}
