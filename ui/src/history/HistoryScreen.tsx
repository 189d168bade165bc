import { useNavigate } from "../shell/routes";
import { useIsInTeam } from "../team/queries";
import { Screen } from "../ui/Screen";
import { Tab, Tabs } from "../ui/Tabs";
import { Batches } from "./Batches";
import { Events } from "./Events";

const PARTS = { events: ["Events", Events], batches: ["Batches", Batches] } as const;

export type HistoryPart = keyof typeof PARTS;

export function HistoryScreen({ part = "events" }: { part?: HistoryPart }) {
  const navigate = useNavigate();
  const isInTeam = useIsInTeam();
  const Current = PARTS[part][1];
  const tabs = (
    <Tabs label="Parts of the history">
      {(Object.keys(PARTS) as HistoryPart[]).map((one) => (
        <Tab
          key={one}
          label={PARTS[one][0]}
          current={one === part}
          onPress={() => navigate({ screen: "history", part: one })}
        />
      ))}
    </Tabs>
  );
  return (
    <Screen
      title="History"
      about={
        isInTeam
          ? "Every proposal and decision in your team"
          : "Every proposal and decision made on this computer"
      }
      tabs={tabs}
    >
      <Current />
    </Screen>
  );
}
