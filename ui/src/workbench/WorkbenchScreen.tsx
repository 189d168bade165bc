import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { problemOf, type TrialId } from "../backend";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Select } from "../ui/Form";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Loaded, Page } from "../ui/Page";
import { Screen } from "../ui/Screen";
import { NoPrices } from "./NoPrices";
import { reportQuery, setsQuery } from "./queries";
import { kept } from "./useBench";
import { Workbench } from "./Workbench";
import { setOptions, usualSet } from "./words";

export function WorkbenchScreen({ prices, trial }: { prices?: string; trial?: TrialId }) {
  const navigate = useNavigate();
  const sets = useQuery(setsQuery);
  const asked = useQuery({ ...reportQuery(trial ?? 0), enabled: trial !== undefined });
  const first = asked.data?.trial;
  const [before] = useState(kept.get("prices"));
  const wanted = [asked.data?.prices, prices, before];
  const set =
    wanted.flatMap((name) => sets.data?.find((set) => set.name === name) ?? [])[0] ??
    usualSet(sets.data ?? []);
  const isWithdrawn = asked.data && sets.data && set?.name !== asked.data.prices;
  // Once it is shown, a set that arrives later must not take its place.
  useEffect(() => {
    if (!set || (trial !== undefined && !first)) return;
    kept.set("prices", set.name);
    if (trial === undefined && prices !== set.name) {
      navigate({ screen: "workbench", prices: set.name });
    }
  }, [set, prices, trial, first, navigate]);

  const tools = set && (
    <>
      <span title="Every backtest on this price set counts as a trial. The more there have been, the better the best result looks by luck alone.">
        {count(set.trials, "trial")} on
      </span>
      <Select
        hidesLabel
        label="Price set"
        value={set.name}
        options={setOptions(sets.data ?? [])}
        onChange={(prices) => navigate({ screen: "workbench", prices })}
      />
    </>
  );
  return (
    <Screen title="Workbench" about="Backtest an idea on your own prices" tools={tools}>
      {asked.isError ? (
        <Page>
          <ProblemNotice problem={problemOf(asked.error)} />
        </Page>
      ) : isWithdrawn ? (
        <Page>
          <Notice
            tone="quiet"
            title={`That backtest was made on ${asked.data.prices}, which is hidden.`}
            action={
              <Button small onPress={() => navigate({ screen: "prices", set: asked.data.prices })}>
                Open it in Prices
              </Button>
            }
          />
        </Page>
      ) : (
        <Loaded query={sets} what="the price sets">
          {() => (set ? <Workbench key={set.name} set={set} first={first} /> : <NoPrices />)}
        </Loaded>
      )}
    </Screen>
  );
}
