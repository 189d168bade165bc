import { queryOptions, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { backend, onDownloaded } from "../backend";
import { useAction } from "../backend/useAction";
import { Bar } from "../runs/report/Funnel";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { ProblemNotice } from "../ui/Notice";
import { Lead, Loaded, Section } from "../ui/Page";
import { Time } from "../ui/Time";

export const updateQuery = queryOptions({ queryKey: ["update"], queryFn: backend.updateStatus });

export function Updates() {
  const status = useQuery(updateQuery);
  const [percent, setPercent] = useState(0);
  useEffect(() => onDownloaded(setPercent), []);
  const errand = useAction(async (what: "check" | "install") => {
    setPercent(0);
    await (what === "check" ? backend.checkForUpdate() : backend.installUpdate());
  });
  const isInstalling = errand.running && errand.input === "install";
  return (
    <Loaded inline query={status} what="the version">
      {({ version, are_on, checked_at, offer }) => (
        <>
          <Lead
            title={offer ? `Alpha Desk ${offer[0]} is ready` : `Alpha Desk ${version}`}
            text={
              !are_on ? (
                "This copy of Alpha Desk does not update itself."
              ) : isInstalling ? (
                percent < 100 ? (
                  `Downloading: ${percent}%`
                ) : (
                  "Installing. Alpha Desk then starts again."
                )
              ) : offer ? (
                `You have ${version}. Your data and settings stay as they are.`
              ) : checked_at ? (
                <>
                  It is the newest version. Alpha Desk last checked <Time at={checked_at} />.
                </>
              ) : (
                "Alpha Desk looks for updates when it starts, and once a day."
              )
            }
          >
            {are_on && (
              <Button disabled={errand.running} onPress={() => errand.run("check")}>
                Check for updates
              </Button>
            )}
            {offer && (
              <Button
                look="primary"
                disabled={errand.running}
                onPress={() => errand.run("install")}
              >
                Install and restart
              </Button>
            )}
          </Lead>
          {isInstalling && <Bar label="Download" value={percent} most={100} />}
          {errand.problem && <ProblemNotice problem={errand.problem} onDismiss={errand.dismiss} />}
          {offer?.[1] && (
            <Section title="What is new">
              <Code label="What is new" text={offer[1]} />
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}
