// One row: its documents, its history and its values.

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { backend, type RowPage, type State } from "../backend";
import { type Route, useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { capitalised } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Lead, Loaded, Page } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { keyText } from "../ui/rows";
import { Screen } from "../ui/Screen";
import { Documents } from "./Documents";
import { RowHistory } from "./RowHistory";
import { Values } from "./Values";

type Props = Omit<Extract<Route, { screen: "row" }>, "screen">;

export function RowScreen({ row, under }: Props) {
  const navigate = useNavigate();
  const opened = useQuery({ queryKey: ["row", row], queryFn: () => backend.rowPage(row) });
  return (
    <Screen
      title={capitalised(opened.data?.page.noun ?? "row")}
      about="Its documents, its edits and its values"
    >
      <Loaded query={opened} what="the row">
        {({ page, provider }) => {
          const [backLabel, back]: [string, Route] =
            under === "health"
              ? ["Data health", { screen: "health" }]
              : provider === null || under === "tables"
                ? [page.row.table, { screen: "tables", table: page.row.table }]
                : [provider || "Providers", { screen: "providers", provider }];
          const place = page.new_row
            ? page.row.table
            : `${page.row.table}, key ${keyText(page.row.key)}`;
          return (
            <Page wide>
              <Lead title={<Plain text={page.label} />} text={<Plain text={page.title ?? place} />}>
                <Button icon={ArrowLeft} onPress={() => navigate(back)}>
                  <Plain text={backLabel} />
                </Button>
              </Lead>
              {page.new_row && <NotYetAdded page={page} state={page.new_row} />}
              <Documents page={page} />
              {page.edits.length > 0 && <RowHistory page={page} />}
              <Values page={page} />
            </Page>
          );
        }}
      </Loaded>
    </Screen>
  );
}

function NotYetAdded({ page: { noun, group }, state }: { page: RowPage; state: State }) {
  const navigate = useNavigate();
  const go = (label: string, to: Route) => <Button onPress={() => navigate(to)}>{label}</Button>;
  switch (state) {
    case "proposed":
      return (
        <Notice
          tone="accent"
          title={`This new ${noun} is waiting for approval`}
          action={go("Review it", { screen: "review", view: "proposed", group })}
        />
      );
    case "approved":
      return (
        <Notice
          tone="accent"
          title={`This new ${noun} is approved, but not yet in the team’s database`}
          action={go("Go to Publish", { screen: "publish" })}
        />
      );
    case "conflict":
      return (
        <Notice
          tone="warn"
          title={`This new ${noun} cannot be added as it stands`}
          action={go("See why", { screen: "review", view: "conflict", group })}
        />
      );
    default:
      return <Notice tone="quiet" title={`The team’s database does not have this ${noun}`} />;
  }
}
