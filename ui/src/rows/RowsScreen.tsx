// Finding a row of any table that can be edited.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Table2 } from "lucide-react";
import { useState } from "react";
import { backend, type EditableTable } from "../backend";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Quiet } from "../ui/Facts";
import { capitalised, count, number } from "../ui/format";
import { Lead, Link, Loaded, Page, Table } from "../ui/Page";
import { Choice, Panes } from "../ui/Panes";
import { Plain } from "../ui/Plain";
import { keyText } from "../ui/rows";
import { Screen } from "../ui/Screen";
import { useSettled } from "../ui/useSettled";
import { editableTablesQuery, useNewRow } from "./useNewRow";

export function RowsScreen({ chosen }: { chosen?: string }) {
  const navigate = useNavigate();
  const tables = useQuery(editableTablesQuery);
  const choose = (
    <Button onPress={() => navigate({ screen: "settings", pane: "tables" })}>
      Choose what can be edited
    </Button>
  );
  return (
    <Screen
      title="Rows"
      about="Find a row to correct, or add one"
      tools={tables.data?.length !== 0 && choose}
    >
      <Loaded query={tables} what="the tables">
        {(tables) => {
          const current = tables.find(({ name }) => name === chosen) ?? tables[0];
          if (!current) {
            const text =
              "Once the database has been synced, you can tick the columns that may be changed.";
            return (
              <Empty icon={Table2} title="No table can be edited yet" text={text}>
                {choose}
              </Empty>
            );
          }
          const list = tables.map(({ name }) => (
            <Choice
              key={name}
              current={name === current.name}
              onPress={() => navigate({ screen: "rows", table: name })}
            >
              <span title={name}>
                <Plain text={name} />
              </span>
            </Choice>
          ));
          return (
            <Panes narrow label="Tables" list={list}>
              <Search key={current.name} table={current} />
            </Panes>
          );
        }}
      </Loaded>
    </Screen>
  );
}

function Search({ table: { name, noun, group_noun } }: { table: EditableTable }) {
  const navigate = useNavigate();
  const adding = useNewRow(name, noun);
  const [text, setText] = useState("");
  const settled = useSettled(text);
  const found = useQuery({
    queryKey: ["rows", name, settled],
    queryFn: () => backend.searchRows(name, settled),
    placeholderData: keepPreviousData,
  });
  const { rows = [], total } = found.data ?? {};
  const tally =
    total !== undefined &&
    `${rows.length < total ? `The first ${number(rows.length)} of ` : ""}${count(total, "row")}`;
  const hasTitles = rows.some(({ title }) => title !== null);
  const hasGroups = group_noun !== null && group_noun !== noun;
  const columns = [
    capitalised(noun),
    hasTitles && "Name",
    hasGroups && capitalised(group_noun),
    "Key",
  ];
  return (
    <Page wide>
      <Lead title={<Plain text={name} />} text={tally || "Searching…"}>
        {adding.button}
      </Lead>
      <input
        type="text"
        aria-label="Search"
        placeholder="Search by any value"
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Loaded inline query={found} what="the rows">
        {() =>
          rows.length === 0 ? (
            <Quiet>{settled ? "No row has all of these words." : "This table is empty."}</Quiet>
          ) : (
            <Table columns={columns.filter((one) => one !== false)}>
              {rows.map(({ key, label, title, group, is_new }, place) => (
                <tr key={place}>
                  <td data-fills={!hasTitles || undefined}>
                    <Link onPress={() => navigate({ screen: "row", row: { table: name, key } })}>
                      <Plain text={label} />
                    </Link>
                  </td>
                  {hasTitles && (
                    <td data-fills>
                      <Plain text={title ?? ""} />
                    </td>
                  )}
                  {hasGroups && (
                    <td data-fills>
                      <Plain text={group} />
                    </td>
                  )}
                  <td>
                    <Quiet>
                      {is_new ? "New, and not yet at the origin" : <Plain text={keyText(key)} />}
                    </Quiet>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
      {adding.dialog}
    </Page>
  );
}
