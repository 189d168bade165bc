import { ResearchScreen } from "../runs/ResearchScreen";
import { Lead, Page } from "../ui/Page";
import { BrainSection } from "./BrainSection";
import { KeychainNotice } from "./KeychainNotice";
import { ModelSection } from "./ModelSection";

export function ConnectionsScreen() {
  return (
    <ResearchScreen part="connections">
      <Page>
        <Lead
          title="Both connections are optional"
          text="Backtests and searches work without them. Your assistants cannot use either one, and Alpha Desk never submits an alpha."
        />
        <KeychainNotice />
        <BrainSection />
        <ModelSection />
      </Page>
    </ResearchScreen>
  );
}
