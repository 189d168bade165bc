import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import {
  backend,
  onScreenRequested,
  type Problem,
  problemOf,
  type SetupStep,
  type Status,
} from "../backend";
import { refreshEverything, statusQuery } from "../backend/queries";
import { CardsScreen } from "../cards/CardsScreen";
import { ConnectionsScreen } from "../connections/ConnectionsScreen";
import { PublishScreen } from "../delivery/PublishScreen";
import { DropTarget } from "../documents/DropTarget";
import { ViewerProvider } from "../documents/viewer/Viewer";
import { TablesScreen } from "../grid/TablesScreen";
import { HealthScreen } from "../health/HealthScreen";
import { Help } from "../help/Help";
import { TOUR, topicOf } from "../help/topics";
import { useHelp } from "../help/useHelp";
import { HistoryScreen } from "../history/HistoryScreen";
import { keepFocus } from "../keys/focus";
import { HelpSheet } from "../keys/HelpSheet";
import { useShortcuts } from "../keys/useShortcuts";
import { LibraryScreen } from "../library/LibraryScreen";
import { NewLiveScreen } from "../live/NewLiveScreen";
import { PRICE_DROP, PricesScreen } from "../prices/PricesScreen";
import { ProvidersScreen } from "../providers/ProvidersScreen";
import { DecisionsProvider } from "../review/Decisions";
import { ReviewScreen } from "../review/ReviewScreen";
import { ReviewerProvider } from "../reviewer/Reviewer";
import { RowScreen } from "../rows/RowScreen";
import { NewLocalScreen } from "../runs/NewLocalScreen";
import { NewReplayScreen } from "../runs/NewReplayScreen";
import { RunScreen } from "../runs/RunScreen";
import { RunsScreen } from "../runs/RunsScreen";
import { SampleBar } from "../sample/SampleBar";
import { SettingsScreen } from "../settings/SettingsScreen";
import { useTextSizeKeys } from "../settings/TextSize";
import { SetupScreen } from "../setup/SetupScreen";
import { stepOf, stepQuery } from "../setup/steps";
import { ShortListScreen } from "../shortlist/ShortListScreen";
import { FindSignalsScreen } from "../signals/FindSignalsScreen";
import { StatusLine } from "../sync/StatusLine";
import { StatusScreen } from "../sync/StatusScreen";
import { SyncProvider } from "../sync/Sync";
import { HandOversScreen } from "../team/HandOversScreen";
import { rowId } from "../ui/rows";
import { WorkbenchScreen } from "../workbench/WorkbenchScreen";
import styles from "./App.module.css";
import { Broken } from "./Broken";
import { Navigation, type Route, useNavigate, useRoute } from "./routes";
import { Sidebar } from "./Sidebar";

const REVIEW: Route = { screen: "review", view: "proposed" };

export function App() {
  const status = useQuery(statusQuery);
  const step = useQuery(stepQuery).data;

  // A query that has never worked forgets its error at each new attempt, which would flicker.
  const [failure, setFailure] = useState<{ error: unknown; problem: Problem } | null>(null);
  if (status.isError && status.error !== failure?.error) {
    setFailure({ error: status.error, problem: problemOf(status.error) });
  }

  if (status.isSuccess)
    return step !== undefined && <Desk status={status.data} step={stepOf(step, status.data)} />;
  return failure && <Broken problem={failure.problem} onRetry={refreshEverything} />;
}

type Props = { status: Status; step: SetupStep };

function Desk({ status, step }: Props) {
  // With no replica there is nothing to review, and Status says how to get one.
  const stuck = status.replica.bytes === null || status.python_edits;
  const { route, setRoute, navigate } = useRoute(
    step !== "done"
      ? { screen: "setup" }
      : status.origin === null
        ? { screen: "runs" }
        : stuck
          ? { screen: "status" }
          : REVIEW,
  );
  useTextSizeKeys();
  useEffect(keepFocus, []);
  useEffect(() => {
    const follow = async () => (await backend.takeDestination()) === "review" && setRoute(REVIEW);
    void follow();
    return onScreenRequested(follow);
  }, [setRoute]);
  const help = useHelp(topicOf(route, step));
  const [showsKeys, showKeys] = useState(false);
  useShortcuts({ manual: help.toggle, help: () => showKeys(true) });
  return (
    <Navigation value={navigate}>
      <ReviewerProvider name={status.reviewer}>
        <SyncProvider status={status}>
          <DecisionsProvider>
            <ViewerProvider>
              <div className={styles.window} data-help={help.shown ?? undefined}>
                <div className={styles.desk}>
                  <Sidebar isSetUp={step === "done"} {...{ status, route, help }} />
                  <Current step={step} status={status} route={route} />
                  {status.sample && step === "done" && (
                    <SampleBar status={status} route={route} onGuide={() => help.open(TOUR)} />
                  )}
                </div>
                {help.shown && <Help help={help} onShortcuts={() => showKeys(true)} />}
                <StatusLine status={status} />
              </div>
              {showsKeys && (
                <HelpSheet isInTeam={status.team !== null} onClose={() => showKeys(false)} />
              )}
              <Drops status={status} route={route} />
            </ViewerProvider>
          </DecisionsProvider>
        </SyncProvider>
      </ReviewerProvider>
    </Navigation>
  );
}

/** What a drop does on a screen that takes none of its own. */
function Drops({ status, route }: { status: Status; route: Route }) {
  const navigate = useNavigate();
  if (["row", "providers", "prices"].includes(route.screen)) return null;
  if (["workbench", "runs"].includes(route.screen)) {
    const set = route.screen === "workbench" ? route.prices : undefined;
    return (
      <DropTarget
        {...PRICE_DROP}
        onDrop={() => navigate({ screen: "prices", set, dropped: true })}
      />
    );
  }
  const documents = status.has_funds
    ? "To add documents, open Providers and drop them on a provider or on a fund’s page."
    : "To add documents, find their row under Tables and drop them on its page.";
  return (
    <DropTarget
      title="Files cannot be dropped here"
      text={`${documents} To import prices, open Prices.`}
    />
  );
}

function Current({ status, step, route }: Props & { route: Route }) {
  switch (route.screen) {
    case "review":
      return (
        <ReviewScreen key={route.group} view={route.view} group={route.group} status={status} />
      );
    case "hand-overs":
      return status.team ? (
        <HandOversScreen status={status} team={status.team} />
      ) : (
        <ReviewScreen view="proposed" status={status} />
      );
    case "providers":
      return <ProvidersScreen chosen={route.provider} />;
    case "row":
      return <RowScreen key={rowId(route.row)} row={route.row} under={route.under} />;
    case "tables":
      return <TablesScreen chosen={route.table} />;
    case "health":
      return <HealthScreen />;
    case "publish":
      return <PublishScreen status={status} />;
    case "history":
      return <HistoryScreen part={route.part} />;
    case "prices":
      return (
        <PricesScreen
          chosen={route.set}
          dropped={route.dropped}
          hasReplica={status.replica.bytes !== null}
        />
      );
    case "workbench":
      return <WorkbenchScreen prices={route.prices} trial={route.trial} />;
    case "runs":
      return <RunsScreen />;
    case "new-replay":
      return <NewReplayScreen />;
    case "run":
      return <RunScreen key={route.id} id={route.id} news={route.news} first={route.first} />;
    case "find-signals":
      return <FindSignalsScreen />;
    case "new-live":
      return <NewLiveScreen />;
    case "new-local":
      return <NewLocalScreen />;
    case "library":
      return <LibraryScreen run={route.run} />;
    case "short-list":
      return <ShortListScreen />;
    case "connections":
      return <ConnectionsScreen />;
    case "setup":
      return <SetupScreen status={status} step={step} />;
    case "settings":
      return <SettingsScreen status={status} pane={route.pane} />;
    case "cards":
      return <CardsScreen />;
    case "status":
      return <StatusScreen status={status} />;
  }
}
