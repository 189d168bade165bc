import { useQuery } from "@tanstack/react-query";
import type { Status } from "../backend";
import { AssistantsStep } from "../setup/AssistantsStep";
import { DatabaseStep } from "../setup/DatabaseStep";
import { LoginStep } from "../setup/LoginStep";
import { SyncStep } from "../setup/SyncStep";
import { applies, setupQuery } from "../setup/steps";
import { useNavigate } from "../shell/routes";
import { TablesStep } from "../tables/TablesStep";
import { TeamPane } from "../team/settings/TeamPane";
import { Loaded, Page } from "../ui/Page";
import { Choice, Panes } from "../ui/Panes";
import { Screen } from "../ui/Screen";
import { CheckupPane } from "./CheckupPane";
import { GeneralPane } from "./GeneralPane";

const PANES = {
  general: ["General", GeneralPane],
  database: ["Database", DatabaseStep],
  login: ["Login", LoginStep],
  sync: ["Sync and publishing", SyncStep],
  tables: ["Tables", TablesStep],
  team: ["Team", TeamPane],
  assistants: ["Assistants", AssistantsStep],
  checkup: ["Check-up", CheckupPane],
} as const;

export type Pane = keyof typeof PANES;

export function SettingsScreen({ status, pane = "general" }: { status: Status; pane?: Pane }) {
  const navigate = useNavigate();
  const setup = useQuery(setupQuery);
  const Current = PANES[pane][1];
  return (
    <Screen title="Settings" about="These apply to this computer and to its assistants">
      <Loaded query={setup} what="the settings">
        {(setup) => {
          const shown = (Object.keys(PANES) as Pane[]).filter(
            (one) => (one !== "login" && one !== "sync") || applies(one, setup),
          );
          const list = shown.map((one) => (
            <Choice
              key={one}
              current={one === pane}
              onPress={() => navigate({ screen: "settings", pane: one })}
            >
              <span>{PANES[one][0]}</span>
            </Choice>
          ));
          return (
            <Panes narrow label="Parts" list={list}>
              <Page>
                <Current setup={setup} status={status} />
              </Page>
            </Panes>
          );
        }}
      </Loaded>
    </Screen>
  );
}
