import { useQuery } from "@tanstack/react-query";
import { backend } from "../backend";
import { oncePerVisit } from "../backend/queries";
import { Notice } from "../ui/Notice";
import { Lead, Page } from "../ui/Page";
import { Screen } from "../ui/Screen";
import { BrainSection } from "./BrainSection";
import { ModelSection } from "./ModelSection";

export function ConnectionsScreen() {
  const keychain = useQuery({
    queryKey: ["keychain"],
    queryFn: backend.keychainProblem,
    ...oncePerVisit,
  }).data;
  return (
    <Screen title="Connections" about="The two outside services that research can use">
      <Page>
        <Lead
          title="Off until you set them up"
          text="Your assistants can reach neither, and nothing here can submit an alpha."
        />
        {keychain && <Notice tone="warn" title={keychain.message} detail={keychain.hint} />}
        <BrainSection />
        <ModelSection />
      </Page>
    </Screen>
  );
}
