import { useQuery } from "@tanstack/react-query";
import { backend } from "../backend";
import { oncePerVisit } from "../backend/queries";
import { useOutcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { Checkups } from "../ui/Checkups";
import { count } from "../ui/format";
import { Lead, Loaded } from "../ui/Page";

export function CheckupPane() {
  const checks = useQuery({ queryKey: ["doctor"], queryFn: backend.doctor, ...oncePerVisit });
  const errand = useOutcome();
  const save = () =>
    errand.run(async () => {
      const file = await backend.saveReport();
      return file
        ? {
            tone: "good",
            title: `Saved ${file}`,
            detail:
              "The report leaves out secrets, your user name and the database’s address. Read it before you send it.",
          }
        : null;
    });
  const open = checks.data?.filter((check) => check.fix !== null).length;
  const title =
    checks.isFetching || open === undefined
      ? "Checking…"
      : open === 0
        ? "Everything works"
        : `${count(open, "thing")} to look at`;
  return (
    <>
      <Lead
        title={title}
        text="The check-up tests your database, login and assistants. It changes no setting."
      >
        <Button disabled={errand.running} onPress={save}>
          Save a report…
        </Button>
        <Button look="primary" disabled={checks.isFetching} onPress={checks.refetch}>
          Check again
        </Button>
      </Lead>
      {errand.notice}
      <Loaded inline query={checks} what="the results">
        {(checks) => <Checkups checkups={checks} />}
      </Loaded>
    </>
  );
}
