import { useQuery } from "@tanstack/react-query";
import { backend } from "../backend";
import { queryClient } from "../backend/queries";
import { useOutcome } from "../delivery/useOutcome";
import { ImportOffer } from "../setup/ImportOffer";
import { type StepProps, stepQuery } from "../setup/steps";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Stack, Tick } from "../ui/Form";
import { Loaded, Offer, Section } from "../ui/Page";
import { Path } from "../ui/Path";
import { ProxySection } from "./ProxySection";
import { Updates } from "./Updates";

export function GeneralPane({ setup }: StepProps) {
  const navigate = useNavigate();
  const switches = useQuery({ queryKey: ["switches"], queryFn: backend.switches });
  const errand = useOutcome();
  const turn = (set: (on: boolean) => Promise<null>) => (on: boolean) => errand.run(() => set(on));
  const share = () =>
    errand.run(async () => {
      const file = await backend.exportSettings();
      return file ? { tone: "good", title: `Saved ${file}` } : null;
    });
  const setUpAgain = () =>
    errand.run(async () => {
      await backend.setSetupStep("start");
      queryClient.setQueryData(stepQuery.queryKey, "start");
      navigate({ screen: "setup" });
      return null;
    });
  return (
    <>
      <Updates />
      <Section title="This computer">
        <Loaded inline query={switches} what="the settings">
          {({ at_login, on_path }) => (
            <Stack>
              {at_login !== null && (
                <Tick
                  label="Start in the tray when I log in"
                  value={at_login}
                  onChange={turn(backend.setAtLogin)}
                />
              )}
              <Tick
                label="Put alpha-mcp, alpha-lab and alpha-lab-mcp on my PATH, from my next login"
                value={on_path}
                onChange={turn(backend.setOnPath)}
              />
            </Stack>
          )}
        </Loaded>
      </Section>
      <Section title="Documents">
        <Offer
          title={<Path path={setup.documents} />}
          text="Documents are kept here. Choosing another folder moves none of them."
        >
          <Button
            disabled={errand.running}
            onPress={() => errand.run(backend.chooseDocumentsFolder)}
          >
            Choose a folder…
          </Button>
        </Offer>
      </Section>
      <ProxySection />
      <Section title="Setting up">
        <Offer
          title="Go through the setup again"
          text={
            setup.can_use_sample
              ? "It offers the sample data too."
              : "Your settings stay until you change them."
          }
        >
          <Button disabled={errand.running} onPress={setUpAgain}>
            Open the setup
          </Button>
        </Offer>
        <Offer
          title="Help a colleague set up"
          text="The file says where the database is. It holds no key, password or folder of this computer."
        >
          <Button disabled={errand.running} onPress={share}>
            Export the settings…
          </Button>
        </Offer>
        <ImportOffer
          onDone={() =>
            errand.run(async () => ({ tone: "good", title: "Those settings are in use now" }))
          }
        />
      </Section>
      {errand.notice}
    </>
  );
}
