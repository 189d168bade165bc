import type { ColumnRole, PriceChoices, PriceTableKind, PriceTablePreview } from "../backend";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Row, Select } from "../ui/Form";
import { count } from "../ui/format";
import { Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import styles from "./Prices.module.css";
import { FIELD_ROLES, KINDS, ROLES, ROLES_OF, SHAPES } from "./words";

type Props = {
  table: PriceTablePreview;
  choices: PriceChoices;
  onChoose: (choices: Partial<PriceChoices>) => void;
  /** Left out where its folder holds other tables too. */
  own?: { onKind: (kind: PriceTableKind) => void; onRemove: () => void };
};

const named = (roles: readonly ColumnRole[]) => roles.map((role) => [role, ROLES[role]] as const);

/** The first rows of the files that share a header, with what each column is taken for. */
export function TableLayout({ table, choices, onChoose, own }: Props) {
  const { name, files, kind, shape, columns, more_columns } = table;
  const isWide = shape === "wide";
  const title = files > 1 ? `${name} and ${count(files - 1, "more file")}` : name;
  const remove = own && (
    <Button small look="quiet" aria-label={`Remove ${name}`} onPress={own.onRemove}>
      Remove
    </Button>
  );
  return (
    <Section title={title} tools={remove}>
      <div className={styles.layout}>
        <Row atFoot>
          {own && (
            <Select
              label="What it holds"
              value={kind}
              options={Object.entries(KINDS) as [PriceTableKind, string][]}
              onChange={own.onKind}
            />
          )}
          {kind === "prices" && (
            <Select
              label="Layout"
              value={isWide ? "wide" : "rows"}
              options={[
                ["rows", `It has ${isWide ? "a column for each field" : SHAPES[shape]}`],
                ["wide", `It has ${SHAPES.wide}`],
              ]}
              onChange={(layout) => onChoose({ wide: layout === "wide" })}
            />
          )}
          {isWide && (
            <Select
              label="What its cells hold"
              value={columns.find(({ name }) => name !== null)?.role ?? "close"}
              options={named(FIELD_ROLES)}
              onChange={(wide_field) => onChoose({ wide_field })}
            />
          )}
        </Row>
        <div className={styles.sample}>
          <table>
            <thead>
              <tr>
                {columns.map(({ header, role, name }) => (
                  <th key={header} scope="col">
                    <Plain text={header.slice(0, 40) || "No header"} />
                    {!(isWide && name !== null) && (
                      <Select
                        hidesLabel
                        label={`Column ${header || "with no header"}`}
                        value={role}
                        options={named(ROLES_OF[kind])}
                        onChange={(role) =>
                          onChoose({ columns: { ...choices.columns, [header]: role } })
                        }
                      />
                    )}
                  </th>
                ))}
                {more_columns > 0 && (
                  <th scope="col">
                    <Quiet>and {count(more_columns, "more column")}</Quiet>
                  </th>
                )}
              </tr>
            </thead>
            <tbody>
              {columns[0]?.samples.map((_, row) => (
                <tr key={row}>
                  {columns.map(({ header, role, samples }) => (
                    <td key={header} data-left-out={role === "ignore" || undefined}>
                      <Plain text={samples[row] ?? ""} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </Section>
  );
}
