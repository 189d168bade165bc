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
import { HistoryScreen } from "../history/HistoryScreen";
import { NewLiveScreen } from "../live/NewLiveScreen";
import { ProvidersScreen } from "../providers/ProvidersScreen";
import { DecisionsProvider } from "../review/Decisions";
import { ReviewScreen } from "../review/ReviewScreen";
import { ReviewerProvider } from "../reviewer/Reviewer";
import { RowScreen } from "../rows/RowScreen";
import { NewReplayScreen } from "../runs/NewReplayScreen";
import { RunScreen } from "../runs/RunScreen";
import { RunsScreen } from "../runs/RunsScreen";
import { SettingsScreen } from "../settings/SettingsScreen";
import { SetupScreen } from "../setup/SetupScreen";
import { stepOf, stepQuery } from "../setup/steps";
import { ShortListScreen } from "../shortlist/ShortListScreen";
import { StatusLine } from "../sync/StatusLine";
import { StatusScreen } from "../sync/StatusScreen";
import { SyncProvider } from "../sync/Sync";
import { HandOversScreen } from "../team/HandOversScreen";
import { rowId } from "../ui/rows";
import styles from "./App.module.css";
import { Broken } from "./Broken";
import { Navigation, type Route } from "./routes";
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
  const [route, navigate] = useState<Route>(
    step !== "done"
      ? { screen: "setup" }
      : status.origin === null
        ? { screen: "runs" }
        : stuck
          ? { screen: "status" }
          : REVIEW,
  );
  useEffect(() => {
    const follow = async () => (await backend.takeDestination()) === "review" && navigate(REVIEW);
    void follow();
    return onScreenRequested(follow);
  }, []);
  return (
    <Navigation value={navigate}>
      <ReviewerProvider name={status.reviewer}>
        <SyncProvider status={status}>
          <DecisionsProvider>
            <ViewerProvider>
              <div className={styles.window}>
                <Sidebar isSetUp={step === "done"} status={status} route={route} />
                <Current step={step} status={status} route={route} />
                <StatusLine status={status} />
              </div>
              {route.screen !== "row" && route.screen !== "providers" && (
                <DropTarget
                  title="Files cannot be dropped here"
                  text={
                    status.has_funds
                      ? "To add documents, open Providers and drop them on a provider or on a fund’s page."
                      : "To add documents, find their row under Tables and drop them on its page."
                  }
                />
              )}
            </ViewerProvider>
          </DecisionsProvider>
        </SyncProvider>
      </ReviewerProvider>
    </Navigation>
  );
}

function Current({ status, step, route }: Props & { route: Route }) {
  switch (route.screen) {
    case "review":
      return <ReviewScreen view={route.view} group={route.group} status={status} />;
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
    case "runs":
      return <RunsScreen />;
    case "new-replay":
      return <NewReplayScreen />;
    case "run":
      return <RunScreen key={route.id} id={route.id} news={route.news} />;
    case "new-live":
      return <NewLiveScreen />;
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
