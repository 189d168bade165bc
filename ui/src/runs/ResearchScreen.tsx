import type { ReactNode } from "react";
import { useNavigate } from "../shell/routes";
import { Screen } from "../ui/Screen";
import { Tab, Tabs } from "../ui/Tabs";

const PARTS = {
  runs: ["Runs", "Bounded experiments on trading signals. Nothing is ever submitted"],
  "short-list": ["Short list", "The strong candidates of every live and local run"],
  library: ["Library", "Every expression that has been tried, wherever it was"],
  cards: ["Method cards", "Advice that may guide a proposal, and never changes a gate"],
  connections: ["Connections", "The two outside services that research can use"],
} as const;

type Part = keyof typeof PARTS;

type Props = { part: Part; tools?: ReactNode; children: ReactNode };

/** The frame that the parts of Research share. */
export function ResearchScreen({ part, ...rest }: Props) {
  const navigate = useNavigate();
  const tabs = (
    <Tabs label="Parts of research">
      {(Object.keys(PARTS) as Part[]).map((screen) => (
        <Tab
          key={screen}
          label={PARTS[screen][0]}
          current={screen === part}
          onPress={() => navigate({ screen })}
        />
      ))}
    </Tabs>
  );
  return <Screen title="Research" about={PARTS[part][1]} tabs={tabs} {...rest} />;
}
