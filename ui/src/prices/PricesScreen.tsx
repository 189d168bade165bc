import { useQuery, useQueryClient } from "@tanstack/react-query";
import { ChartCandlestick, Database, FilePlus, FolderInput, Import } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { backend, type Intake, type PriceSet, type SavedPrices } from "../backend";
import { useAction } from "../backend/useAction";
import { DropTarget } from "../documents/DropTarget";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Row } from "../ui/Form";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Loaded } from "../ui/Page";
import { Choice, Panes } from "../ui/Panes";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { usualSet } from "../workbench/words";
import { type Draft, newDraft, setNamed, withFiles, withParts } from "./draft";
import { ImportPane } from "./ImportPane";
import { ReplicaDialog } from "./ReplicaDialog";
import { SetPane } from "./SetPane";

export const PRICE_DROP = {
  title: "Import prices",
  text: "You will see a preview before anything is saved.",
};

type Props = {
  chosen?: string;
  /** Files were dropped on the screen that led here. */
  dropped?: boolean;
  hasReplica: boolean;
};

export function PricesScreen({ chosen, dropped, hasReplica }: Props) {
  const navigate = useNavigate();
  const client = useQueryClient();
  const listed = useQuery({ queryKey: ["prices"], queryFn: backend.listPrices });
  const [draft, setDraft] = useState<Draft | null>(null);
  const [saved, setSaved] = useState<SavedPrices | null>(null);
  const [asksReplica, setAsksReplica] = useState(false);
  const [showsHidden, setShowsHidden] = useState(false);

  const pick = useAction(async (from: Intake) => {
    const picked = await backend.pickPrices(from);
    if (picked) setDraft((draft) => withFiles(draft ?? newDraft(), picked));
  });
  const takeDrop = useEffectEvent(() => {
    navigate({ screen: "prices", set: chosen });
    pick.run("drop");
  });
  useEffect(() => void (dropped && takeDrop()), [dropped]);

  async function show(saved: SavedPrices) {
    await client.fetchQuery({ queryKey: ["prices"], queryFn: backend.listPrices }).catch(() => {});
    setSaved(saved);
    setDraft(null);
    navigate({ screen: "prices", set: saved.set.name });
  }
  const sample = useAction(() => backend.addSamplePrices().then(show));
  const problem = pick.problem ?? sample.problem;

  const adding = (
    <>
      <Button icon={FilePlus} onPress={() => pick.run("file_dialog")}>
        Choose files
      </Button>
      <Button icon={FolderInput} onPress={() => pick.run("folder_dialog")}>
        Choose a folder
      </Button>
      {hasReplica && (
        <Button icon={Database} onPress={() => setAsksReplica(true)}>
          From the database
        </Button>
      )}
    </>
  );
  const addSample = (
    <Button look="quiet" disabled={sample.running} onPress={sample.run}>
      Add the synthetic sample
    </Button>
  );
  const tools = !draft && listed.data?.some((set) => !set.hidden) && (
    <>
      {!listed.data?.some((set) => set.synthetic) && addSample}
      <Button icon={Import} onPress={() => setDraft(newDraft())}>
        Import prices
      </Button>
    </>
  );

  function body(sets: PriceSet[]) {
    const named = setNamed(sets, chosen);
    const shown = sets.filter((set) => showsHidden || !set.hidden || set === named);
    const set = named ?? usualSet(shown);
    const showHidden = shown.length < sets.length && (
      <Button look="quiet" onPress={() => setShowsHidden(true)}>
        Show {count(sets.length - shown.length, "hidden set")}
      </Button>
    );
    const newest = set?.versions.at(-1);
    if (draft) {
      return (
        <ImportPane {...{ draft, sets, adding }} inView={set} onChange={setDraft} onSaved={show} />
      );
    }
    if (!set || !newest) {
      return (
        <Empty
          icon={ChartCandlestick}
          title="No prices yet"
          text="Drop daily prices here, as your vendor exports them: CSV, Excel or Parquet files, or a whole folder. They stay on this computer."
        >
          <Row>{adding}</Row>
          {addSample}
          {showHidden}
          {problem && <ProblemNotice problem={problem} />}
        </Empty>
      );
    }
    const news = problem ? (
      <ProblemNotice problem={problem} />
    ) : (
      saved?.set.name === set.name && <News saved={saved} onDismiss={() => setSaved(null)} />
    );
    return (
      <Panes
        label="Price sets"
        narrow
        list={
          <>
            <SetList sets={shown} current={set} />
            {showHidden}
          </>
        }
      >
        <SetPane
          key={`${set.name} ${newest.id}`}
          {...{ set, newest, news }}
          onAdd={() => setDraft(newDraft(set.name))}
        />
      </Panes>
    );
  }

  return (
    <Screen title="Prices" about="The daily prices that your backtests use" tools={tools}>
      <Loaded query={listed} what="the price sets">
        {body}
      </Loaded>
      <DropTarget {...PRICE_DROP} onDrop={() => pick.run("drop")} />
      {asksReplica && (
        <ReplicaDialog
          onClose={() => setAsksReplica(false)}
          onAdd={(part) => {
            const name = part.source.from === "table" ? part.source.name : "Database prices";
            setDraft(withParts(draft ?? newDraft(), [part], name));
            setAsksReplica(false);
          }}
        />
      )}
    </Screen>
  );
}

function SetList({ sets, current }: { sets: PriceSet[]; current: PriceSet }) {
  const navigate = useNavigate();
  return sets.map((set) => (
    <Choice
      key={set.name}
      current={set === current}
      onPress={() => navigate({ screen: "prices", set: set.name })}
    >
      <strong>
        <Plain text={set.name} />
      </strong>
      <span />
      <small>
        {set.hidden ? "Hidden · " : set.synthetic && "Synthetic · "}
        {count(set.versions.at(-1)?.symbols ?? 0, "symbol")}
      </small>
    </Choice>
  ));
}

function News({
  saved: { set, is_new },
  onDismiss,
}: {
  saved: SavedPrices;
  onDismiss: () => void;
}) {
  const title = !is_new
    ? "Nothing has changed, because the set already has exactly these prices."
    : set.versions.length > 1
      ? "Saved a new version. Earlier runs keep the version that they used."
      : "The prices are ready for backtests.";
  return (
    <div role="status">
      <Notice tone={is_new ? "good" : "quiet"} title={title} onDismiss={onDismiss} />
    </div>
  );
}
