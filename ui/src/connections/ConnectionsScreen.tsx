import { Lead, Page } from "../ui/Page";
import { Screen } from "../ui/Screen";
import { BrainSection } from "./BrainSection";
import { KeychainNotice } from "./KeychainNotice";
import { ModelSection } from "./ModelSection";

export function ConnectionsScreen() {
  return (
    <Screen title="Connections" about="The two outside services that research can use">
      <Page>
        <Lead
          title="Off until you set them up"
          text="Your assistants can reach neither, and nothing here can submit an alpha."
        />
        <KeychainNotice />
        <BrainSection />
        <ModelSection />
      </Page>
    </Screen>
  );
}
