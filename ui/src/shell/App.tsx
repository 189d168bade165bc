import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { type Problem, problemOf, type Status } from "../backend";
import { keepFresh, refresh, statusQuery } from "../backend/queries";
import { DecisionsProvider } from "../review/Decisions";
import { ReviewScreen } from "../review/ReviewScreen";
import { ReviewerProvider } from "../reviewer/Reviewer";
import { StatusLine } from "../sync/StatusLine";
import { StatusScreen } from "../sync/StatusScreen";
import { SyncProvider } from "../sync/Sync";
import styles from "./App.module.css";
import { Broken } from "./Broken";
import type { Route } from "./routes";
import { Sidebar } from "./Sidebar";

export function App() {
  const status = useQuery(statusQuery);
  useEffect(keepFresh, []);

  // A query that has never worked forgets its error at each new attempt, which would flicker.
  const [failure, setFailure] = useState<{ error: unknown; problem: Problem } | null>(null);
  if (status.isError && status.error !== failure?.error) {
    setFailure({ error: status.error, problem: problemOf(status.error) });
  }

  if (status.isSuccess) return <Desk status={status.data} />;
  return failure && <Broken problem={failure.problem} onRetry={refresh} />;
}

function Desk({ status }: { status: Status }) {
  // With no replica there is nothing to review, and Status says how to get one.
  const [route, navigate] = useState<Route>(
    status.replica.bytes === null ? { screen: "status" } : { screen: "review", view: "proposed" },
  );
  return (
    <ReviewerProvider name={status.reviewer}>
      <SyncProvider status={status}>
        <DecisionsProvider>
          <div className={styles.window}>
            <Sidebar status={status} route={route} navigate={navigate} />
            {route.screen === "review" && (
              <ReviewScreen view={route.view} status={status} navigate={navigate} />
            )}
            {route.screen === "status" && <StatusScreen status={status} navigate={navigate} />}
            <StatusLine status={status} navigate={navigate} />
          </div>
        </DecisionsProvider>
      </SyncProvider>
    </ReviewerProvider>
  );
}
