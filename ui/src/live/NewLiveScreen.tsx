import { useQuery } from "@tanstack/react-query";
import { Plug } from "lucide-react";
import { useEffect, useState } from "react";
import { backend, type FieldsRead, onFieldsRead, problemOf, type RunCell } from "../backend";
import { oncePerVisit } from "../backend/queries";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Quiet } from "../ui/Facts";
import { Fields, Select, Stack } from "../ui/Form";
import { count, number } from "../ui/format";
import { Lead, Loaded, Page, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { useKept } from "../ui/useKept";
import { choicesOf, nearest } from "./cells";
import { FieldList } from "./FieldList";
import { LivePlan } from "./LivePlan";
import { unsent } from "./unsent";

export function NewLiveScreen() {
  const navigate = useNavigate();
  const cells = useQuery({ queryKey: ["cells"], queryFn: backend.cells, ...oncePerVisit });
  const problem = cells.isError ? problemOf(cells.error) : null;
  return (
    <Screen title="New live run" about="Simulate ideas on BRAIN, using your account’s quota">
      {problem?.refusal ? (
        <Empty
          icon={Plug}
          title={problem.message}
          text="A live run needs a WorldQuant BRAIN account. Without one, you can make a local run on your own prices."
        >
          <Button look="primary" onPress={() => navigate({ screen: "connections" })}>
            Open Connections
          </Button>
        </Empty>
      ) : (
        <Loaded query={cells} what="the catalogue">
          {(cells) => <Choices cells={cells} />}
        </Loaded>
      )}
    </Screen>
  );
}

const PARTS = [
  ["region", "Region"],
  ["universe", "Universe"],
  ["delay", "Delay, in days"],
] as const;

function Choices({ cells }: { cells: RunCell[] }) {
  const [cell, setCell] = useKept(
    unsent,
    "cell",
    nearest(cells, { region: "USA", universe: "TOP3000", delay: 1 }),
  );
  const [chosen, choose] = useKept(unsent, "dataset", "");
  const datasets = useQuery({
    queryKey: ["datasets", cell],
    queryFn: () => backend.datasets(cell),
    ...oncePerVisit,
  });
  const dataset = datasets.data?.find(({ id }) => id === chosen);
  return (
    <Page>
      <Lead
        title="Simulate a list of ideas on BRAIN"
        text="The run goes on by itself, and puts its strong results on the Short list. It never submits an alpha."
      />
      <Section title="Market and dataset">
        <Stack>
          <Fields>
            {PARTS.map(([part, label]) => (
              <Select
                key={part}
                label={label}
                value={String(cell[part])}
                options={choicesOf(cells, cell, part).map((choice) => [choice, choice])}
                onChange={(choice) =>
                  setCell(
                    nearest(cells, { ...cell, [part]: part === "delay" ? Number(choice) : choice }),
                  )
                }
              />
            ))}
          </Fields>
          <Loaded inline query={datasets} what="the datasets">
            {(all) => (
              <Select
                label="Dataset"
                value={dataset?.id ?? ""}
                onChange={choose}
                options={[
                  ["", `Choose one of ${number(all.length)}`],
                  ...all.map(
                    ({ id, name, fields }) =>
                      [
                        id,
                        [id, name, fields !== null && count(fields, "field")]
                          .filter(Boolean)
                          .join(" · "),
                      ] as const,
                  ),
                ]}
              />
            )}
          </Loaded>
          {dataset?.description && (
            <Quiet>
              <Plain text={dataset.description} />
            </Quiet>
          )}
        </Stack>
      </Section>
      <OnDataset dataset={dataset?.id ?? null} cell={cell} />
    </Page>
  );
}

function OnDataset({ dataset, cell }: { dataset: string | null; cell: RunCell }) {
  const [read, setRead] = useState<FieldsRead | null>(null);
  useEffect(() => onFieldsRead(setRead), []);
  const choices = useQuery({
    queryKey: ["catalogue", dataset, cell],
    queryFn: () => {
      setRead(null);
      return dataset === null ? null : backend.datasetChoices(dataset, cell);
    },
    ...oncePerVisit,
  });
  return (
    <>
      <Loaded
        inline
        query={choices}
        what={read ? `the fields (${number(read.done)} of ${number(read.total)})` : "the fields"}
      >
        {(choices) => choices && <FieldList choices={choices} />}
      </Loaded>
      {/* It stays mounted, so that what has been typed survives a change of dataset. */}
      <LivePlan
        on={dataset !== null && choices.data ? { dataset, cell, choices: choices.data } : null}
      />
    </>
  );
}
