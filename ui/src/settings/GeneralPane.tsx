import { useQuery } from "@tanstack/react-query";
import { backend } from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { ImportOffer } from "../setup/ImportOffer";
import type { StepProps } from "../setup/steps";
import { useOpenSetup } from "../setup/useOpenSetup";
import { Button } from "../ui/Button";
import { Stack, Tick } from "../ui/Form";
import { Loaded, Offer, Section } from "../ui/Page";
import { Path } from "../ui/Path";
import { ProxySection } from "./ProxySection";
import { TextSizeOffer } from "./TextSize";
import { Updates } from "./Updates";

export function GeneralPane({ setup }: StepProps) {
  const openSetup = useOpenSetup();
  const switches = useQuery({ queryKey: ["switches"], queryFn: backend.switches });
  const errand = useOutcome();
  const turn = (set: (on: boolean) => Promise<null>) => (on: boolean) => errand.run(() => set(on));
  const share = () =>
    errand.run(async () => {
      const file = await backend.exportSettings();
      return file ? { tone: "good", title: `Saved ${file}` } : null;
    });
  const setUpAgain = () => errand.run(() => openSetup().then(() => null));
  return (
    <>
      <Updates />
      <Section title="This computer">
        <TextSizeOffer />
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
                label="Let me use Alpha Desk’s commands in a terminal (adds them to PATH at my next login)"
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
          text="Documents are kept in this folder. If you choose another, the existing ones are not moved."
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
              ? "You can also choose the sample data there."
              : "Your settings stay until you change them."
          }
        >
          <Button disabled={errand.running} onPress={setUpAgain}>
            Open the setup
          </Button>
        </Offer>
        <Offer
          title="Help a colleague set up"
          text="Save a file that tells their Alpha Desk where the database is. It leaves out your keys, passwords and folders."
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
