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
          title="Off until you set them up"
          text="Your assistants can reach neither, and nothing here can submit an alpha."
        />
        <KeychainNotice />
        <BrainSection />
        <ModelSection />
      </Page>
    </ResearchScreen>
  );
}
