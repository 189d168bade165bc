import { useQuery } from "@tanstack/react-query";
import { Check, Minus } from "lucide-react";
import { useEffect, useRef } from "react";
import { backend, type Setup, type SetupStep, type Status } from "../backend";
import { queryClient } from "../backend/queries";
import { useAction } from "../backend/useAction";
import { useNavigate } from "../shell/routes";
import { TablesStep } from "../tables/TablesStep";
import { Button } from "../ui/Button";
import { ProblemNotice } from "../ui/Notice";
import { Loaded, Page } from "../ui/Page";
import { Screen } from "../ui/Screen";
import { AssistantsStep } from "./AssistantsStep";
import { DatabaseStep } from "./DatabaseStep";
import { LoginStep } from "./LoginStep";
import styles from "./SetupScreen.module.css";
import { StartStep } from "./StartStep";
import { SyncStep } from "./SyncStep";
import { applies, beside, STEPS, type Step, setupQuery, stepQuery } from "./steps";

const PAGES = {
  start: StartStep,
  database: DatabaseStep,
  login: LoginStep,
  sync: SyncStep,
  tables: TablesStep,
  assistants: AssistantsStep,
};

export function SetupScreen({ status, step: saved }: { status: Status; step: SetupStep }) {
  const navigate = useNavigate();
  const setup = useQuery(setupQuery);
  const step = saved === "done" ? "start" : saved;
  const go = useAction(async (to: SetupStep | 1 | -1) => {
    const now = await queryClient.fetchQuery(setupQuery);
    const target = typeof to === "number" ? beside(step, to, now) : to;
    await backend.setSetupStep(target);
    if (target === "done")
      navigate(now.origin ? { screen: "review", view: "proposed" } : { screen: "runs" });
    queryClient.setQueryData(stepQuery.queryKey, target);
  });
  const tools = (
    <>
      {step !== "start" && (
        <Button look="quiet" onPress={() => go.run(-1)}>
          Back
        </Button>
      )}
      <Button look="quiet" onPress={() => go.run("done")}>
        Skip the setup
      </Button>
    </>
  );
  const Current = PAGES[step];
  return (
    <Screen title="Setup" about="You can leave at any step, and come back to it" tools={tools}>
      <Loaded query={setup} what="the settings">
        {(setup) => (
          <Page>
            <Trail key={step} step={step} setup={setup} />
            <Current setup={setup} status={status} next={(to) => go.run(to ?? 1)} />
            {go.problem && <ProblemNotice problem={go.problem} />}
          </Page>
        )}
      </Loaded>
    </Screen>
  );
}

function Trail({ step, setup }: { step: Step; setup: Setup }) {
  const steps = (Object.keys(STEPS) as Step[]).filter(
    (one) => one !== "tables" || setup.needs_tables,
  );
  const place = steps.indexOf(step);
  // The button that led here has gone with its step, so the keyboard goes on from the top of this one.
  const trail = useRef<HTMLOListElement>(null);
  useEffect(() => trail.current?.focus(), []);
  const wasNeeded = (one: Step) =>
    one === "database" ? setup.origin !== null : applies(one, setup);
  return (
    <ol ref={trail} className={styles.trail} aria-label="Steps" tabIndex={-1}>
      {steps.map((one, i) => (
        <li
          key={one}
          aria-current={i === place ? "step" : undefined}
          data-passed={(i < place && wasNeeded(one)) || undefined}
        >
          <span>
            {i >= place ? (
              i + 1
            ) : wasNeeded(one) ? (
              <Check size={12} strokeWidth={3} role="img" aria-label="Done" />
            ) : (
              <Minus size={12} role="img" aria-label="Not needed" />
            )}
          </span>
          {STEPS[one]}
        </li>
      ))}
    </ol>
  );
}
