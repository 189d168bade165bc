import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import type { ColumnChoice, ColumnFacts, ColumnRule, DateFormat, RuleName } from "../backend";
import { Quiet } from "../ui/Facts";
import { Fields, Lines, Select, Text, Tick } from "../ui/Form";
import { Plain } from "../ui/Plain";
import styles from "./ColumnLine.module.css";
import { LOCKS, RULES } from "./words";

type Props = {
  facts: ColumnFacts;
  choice: ColumnChoice;
  isKey: boolean;
  /** Values can be proposed for it, so its rule counts. */
  isUsed: boolean;
  onChange: (choice: ColumnChoice) => void;
  children: ReactNode;
};

/** One column: whether it can be edited, by which rule, and by whom. */
export function ColumnLine({ facts, choice, isKey, isUsed, onChange, children }: Props) {
  const { name, lock, samples, refers_to } = facts;
  const setRule = (changed: Partial<ColumnRule>) =>
    onChange({ ...choice, rule: { ...choice.rule, ...changed } });
  const wordsFor = (rule: RuleName) =>
    rule === "reference" && refers_to ? `A row of ${refers_to}` : RULES[rule];
  const chooseRule = (rule: RuleName) =>
    setRule({
      name: rule,
      format: null,
      values: choice.rule.values.length > 0 ? choice.rule.values : facts.suggested_values,
    });
  const shown = isUsed && !lock;
  return (
    <div className={styles.line} data-column={name}>
      <div className={styles.name}>
        {isKey ? (
          <p>
            <KeyRound size={13} role="img" aria-label="Part of the key" /> <Plain text={name} />
          </p>
        ) : (
          <Tick
            label={name}
            disabled={lock !== null}
            value={choice.editable}
            onChange={(editable) => onChange({ ...choice, editable })}
          />
        )}
        <small>
          {facts.new_only && "Set only in a new row · "}
          <Plain text={samples.join(" · ").replace(/\s+/g, " ")} />
        </small>
      </div>
      {shown ? (
        <>
          <Select
            label={`Rule of ${name}`}
            hidesLabel
            value={choice.rule.name}
            options={facts.rules.map((rule) => [rule, wordsFor(rule)])}
            onChange={chooseRule}
          />
          <Tick
            label="People only"
            aria-label={`People only, for ${name}`}
            title="Assistants cannot set it"
            disabled={facts.always_person_only}
            value={choice.person_only || facts.always_person_only}
            onChange={(person_only) => onChange({ ...choice, person_only })}
          />
          <div className={styles.details}>
            <RuleDetails facts={facts} rule={choice.rule} onChange={setRule} />
            {children}
          </div>
        </>
      ) : (
        <p className={styles.unused}>
          <Quiet>
            {lock
              ? LOCKS[lock]
              : isKey
                ? "The key, which never changes"
                : wordsFor(choice.rule.name)}
          </Quiet>
        </p>
      )}
    </div>
  );
}

type DetailsProps = {
  facts: ColumnFacts;
  rule: ColumnRule;
  onChange: (changed: Partial<ColumnRule>) => void;
};

function RuleDetails({ facts, rule, onChange }: DetailsProps) {
  const formats = (offered: DateFormat[]) => (
    <Select
      label={`How ${facts.name} is written`}
      hidesLabel
      value={rule.format ?? ""}
      options={[
        ["", "Choose how it is written"],
        ...offered.map(({ format, words }) => [format, words] as const),
      ]}
      onChange={(format) => onChange({ format: format || null })}
    />
  );
  switch (rule.name) {
    case "date":
      return formats(facts.date_formats);
    case "stamp":
      return formats(facts.time_formats);
    case "integer":
    case "number":
      return (
        <Fields>
          <Text
            label=""
            aria-label={`Lowest ${facts.name}`}
            placeholder="Lowest, if any"
            value={rule.min}
            onChange={(min) => onChange({ min })}
          />
          <Text
            label=""
            aria-label={`Highest ${facts.name}`}
            placeholder="Highest, if any"
            value={rule.max}
            onChange={(max) => onChange({ max })}
          />
        </Fields>
      );
    case "choice":
      return (
        <Lines
          label={`Values of ${facts.name}, one to a line`}
          rows={4}
          value={rule.values.join("\n")}
          onChange={(text) => onChange({ values: text.split("\n") })}
        />
      );
    default:
      return null;
  }
}
