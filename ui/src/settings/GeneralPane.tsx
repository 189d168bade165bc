import { useQuery } from "@tanstack/react-query";
import { backend } from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { ImportOffer } from "../setup/ImportOffer";
import { Button } from "../ui/Button";
import { Stack, Tick } from "../ui/Form";
import { Loaded, Offer, Section } from "../ui/Page";
import { ProxySection } from "./ProxySection";
import { Updates } from "./Updates";

export function GeneralPane() {
  const switches = useQuery({ queryKey: ["switches"], queryFn: backend.switches });
  const errand = useOutcome();
  const turn = (set: (on: boolean) => Promise<null>) => (on: boolean) => errand.run(() => set(on));
  const share = () =>
    errand.run(async () => {
      const file = await backend.exportSettings();
      return file ? { tone: "good", title: `Saved ${file}` } : null;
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
      <ProxySection />
      <Section title="Sharing settings">
        <Offer
          title="Help a colleague set up"
          text="The file says where the database is. It holds no key or password."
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
