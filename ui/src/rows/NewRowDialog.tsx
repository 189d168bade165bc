import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend, type NewRowField, type RuleName } from "../backend";
import { oncePerVisit } from "../backend/queries";
import { useAction } from "../backend/useAction";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { columnLabel } from "../ui/columns";
import { Dialog } from "../ui/Dialog";
import { Text } from "../ui/Form";
import { capitalised, count } from "../ui/format";
import { Alert, Notice, ProblemNotice, Prose } from "../ui/Notice";
import { Loaded } from "../ui/Page";
import { useWhileShown } from "../ui/useWhileShown";
import styles from "./NewRowDialog.module.css";
import { isLong, ValueInput } from "./ValueInput";

/** These take any text, so there is nothing to explain. */
const PLAIN_RULES: RuleName[] = ["text", "vocabulary", "notes"];

type Props = { table: string; noun: string; group?: string; onClose: () => void };

export function NewRowDialog({ table, noun, group, onClose }: Props) {
  const navigate = useWhileShown(useNavigate());
  const form = useQuery({
    queryKey: ["new-row", table],
    queryFn: () => backend.newRowForm(table),
    ...oncePerVisit,
  });
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const [source, setSource] = useState("");
  const textIn = (column: string) =>
    typed.get(column) ?? (column === form.data?.group && group ? group : "");

  const send = useAction(async () => {
    const cells = form.data?.fields.map(({ column }): [string, string] => [column, textIn(column)]);
    const submitted = await backend.addRow(table, cells ?? [], source.trim() || null);
    if (submitted.kind === "refused") return submitted.fields;
    navigate({ screen: "row", row: submitted.row });
    return [];
  });
  const faults = new Map(send.result?.map(({ column, fault }) => [column, fault]));

  const inputs = (fields: NewRowField[]) => (
    <div className={styles.fields}>
      {fields.map((field) => {
        const { column, rule, required } = field;
        const fault = faults.get(column);
        return (
          <div key={column} data-long={isLong(rule.name) || undefined}>
            <ValueInput
              label={required ? `${columnLabel(column)} (required)` : columnLabel(column)}
              field={field}
              lines={isLong(rule.name) ? 3 : 1}
              autoFocus={field === form.data?.fields[0]}
              value={textIn(column)}
              onChange={(value) => setTyped(new Map(typed).set(column, value))}
            />
            {fault ? (
              <small data-fault>
                <Prose text={capitalised(fault)} />
              </small>
            ) : (
              !field.is_choice &&
              !PLAIN_RULES.includes(rule.name) && <small>{capitalised(rule.expected)}</small>
            )}
          </div>
        );
      })}
    </div>
  );

  return (
    <Dialog
      title={`Propose a new ${noun}`}
      wide
      onSubmit={() => send.run()}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button look="primary" type="submit" disabled={!form.data || send.running}>
            Propose
          </Button>
        </>
      }
    >
      <Loaded inline query={form} what="the table">
        {({ fields }) => {
          const minor = fields.filter(({ is_minor }) => is_minor);
          return (
            <div className={styles.form}>
              {inputs(fields.filter(({ is_minor }) => !is_minor))}
              {minor.length > 0 && (
                <details open={minor.some(({ column }) => faults.has(column)) || undefined}>
                  <summary>{count(minor.length, "more column")}</summary>
                  {inputs(minor)}
                </details>
              )}
            </div>
          );
        }}
      </Loaded>
      <Text
        label="Source"
        placeholder="A web address or a document"
        value={source}
        onChange={setSource}
      />
      <p>
        You then approve it as a whole, under Review. Once it is published, it cannot be reverted.
      </p>
      {faults.size > 0 && (
        <Alert>
          <Notice
            tone="warn"
            title={`Nothing was proposed. Correct ${[...faults.keys()].map(columnLabel).join(", ")}.`}
          />
        </Alert>
      )}
      {send.problem && <ProblemNotice problem={send.problem} />}
    </Dialog>
  );
}
