import type { UseQueryResult } from "@tanstack/react-query";
import { DatabaseZap } from "lucide-react";
import type { ReactNode } from "react";
import { problemOf } from "../backend";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Page";

/** On a new computer, having no copy of the database is a step still to take, and not a fault. */
export const isBeforeFirstSync = ({ isError, error }: UseQueryResult) =>
  isError && problemOf(error).code === "no_replica";

export function NoDatabase({ title }: { title: string }) {
  const navigate = useNavigate();
  const text =
    "This computer has no copy of your team’s database yet. Status shows how to get one.";
  return (
    <Empty icon={DatabaseZap} {...{ title, text }}>
      <Button onPress={() => navigate({ screen: "status" })}>Open Status</Button>
    </Empty>
  );
}

type Props<T> = {
  query: UseQueryResult<T>;
  what: string;
  /** The title of the screen that is shown before the first sync. */
  nothingYet: string;
  children: (data: T) => ReactNode;
};

/** `Loaded`, for a screen that reads the database. */
export function FromDatabase<T>({ nothingYet, ...loaded }: Props<T>) {
  return isBeforeFirstSync(loaded.query) ? (
    <NoDatabase title={nothingYet} />
  ) : (
    <Loaded {...loaded} />
  );
}
