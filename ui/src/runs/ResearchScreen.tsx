import type { ReactNode } from "react";
import { useNavigate } from "../shell/routes";
import { Screen } from "../ui/Screen";
import { Tab, Tabs } from "../ui/Tabs";

const PARTS = {
  runs: ["Runs", "Test a list of ideas, and keep every result"],
  "short-list": ["Short list", "The strong candidates of every live and local run"],
  library: ["Library", "Every expression that has been tested, with its result"],
  cards: ["Method cards", "Advice that guides an AI model’s suggestions"],
  connections: ["Connections", "Your BRAIN account and your AI model"],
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
