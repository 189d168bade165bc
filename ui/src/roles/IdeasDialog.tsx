import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { backend, type RunId } from "../backend";
import { useAction } from "../backend/useAction";
import type { Outcome } from "../delivery/useOutcome";
import { added } from "../runs/added";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Select, Text } from "../ui/Form";
import { ProblemNotice } from "../ui/Notice";
import { Loaded } from "../ui/Page";
import { useFields } from "../ui/useFields";
import { useSettled } from "../ui/useSettled";
import { useWhileShown } from "../ui/useWhileShown";
import { BriefView, useHasModel } from "./BriefView";

const AMOUNTS = ["5", "10", "25", "50"].map((n) => [n, `Up to ${n}`] as const);

type Props = { run: RunId; onAdded: (news: Outcome) => void; onClose: () => void };

export function IdeasDialog({ run, onAdded, onClose }: Props) {
  const [form, field] = useFields({ query: "", most: "10" });
  const ideas = { query: useSettled(form.query), most: Number(form.most) };
  const brief = useQuery({
    queryKey: ["brief", run, ideas],
    queryFn: () => backend.generatorBrief(run, ideas),
    placeholderData: keepPreviousData,
  });
  const hasModel = useHasModel();
  const close = useWhileShown(onClose);
  const send = useAction(async () => {
    onAdded(added(await backend.generate(run, ideas)));
    close();
  });
  const isShown = ideas.query === form.query && brief.isSuccess && !brief.isPlaceholderData;
  return (
    <Dialog
      wide
      title="Ask an AI model for ideas"
      onSubmit={send.run}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Close</Button>
          <Button look="primary" type="submit" disabled={!hasModel || !isShown || send.running}>
            {send.running ? "Waiting for the model…" : "Send"}
          </Button>
        </>
      }
    >
      <Text
        label="What to look for (optional)"
        placeholder="Companies whose margins are improving"
        {...field("query")}
      />
      <Select label="Number of ideas" options={AMOUNTS} {...field("most")} />
      <Loaded inline query={brief} what="the run">
        {(brief) => <BriefView brief={brief} />}
      </Loaded>
      {send.problem && <ProblemNotice problem={send.problem} />}
    </Dialog>
  );
}
