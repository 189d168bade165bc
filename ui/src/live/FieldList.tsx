import { useState } from "react";
import type { DatasetChoices } from "../backend";
import { More } from "../runs/report/CandidateTable";
import { Quiet } from "../ui/Facts";
import { Stack, Text } from "../ui/Form";
import { capitalised, number } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { percent } from "../workbench/words";

export function FieldList({ choices: { fields, partial } }: { choices: DatasetChoices }) {
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(5);
  const words = search.toLowerCase().split(/\s+/);
  const found = fields
    .filter(({ id, description }) =>
      words.every((word) => `${id} ${description}`.toLowerCase().includes(word)),
    )
    .sort((a, b) => Number(b.is_own) - Number(a.is_own));
  return (
    <Section
      title="Fields"
      tools={<Quiet>{number(fields.length)}, including prices and groups</Quiet>}
    >
      <Stack>
        {partial && (
          <Notice
            tone="warn"
            title="BRAIN did not list every field, so a misspelt name will be noticed only when it is simulated."
          />
        )}
        <Text label="Search the fields" value={search} onChange={setSearch} />
        <div>
          <Table columns={["Field", "Type", "Description", "Coverage"]}>
            {found.slice(0, limit).map(({ id, type, description, coverage }) => (
              <tr key={id}>
                <td>
                  <code>
                    <Plain text={id} />
                  </code>
                </td>
                <td>{capitalised(type.toLowerCase())}</td>
                <td data-fills title={description}>
                  <Quiet>
                    <Plain text={description} />
                  </Quiet>
                </td>
                <td>{percent(coverage)}</td>
              </tr>
            ))}
          </Table>
          <More left={found.length - limit} onPress={() => setLimit(limit + 50)} />
        </div>
        {found.length === 0 && <Quiet>No field matches those words.</Quiet>}
      </Stack>
    </Section>
  );
}
