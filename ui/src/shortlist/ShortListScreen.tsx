import { useQuery } from "@tanstack/react-query";
import { GitCompare, Star } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, type ShortList, type Shortlisted } from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { ResearchScreen } from "../runs/ResearchScreen";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Row, Tick } from "../ui/Form";
import { number } from "../ui/format";
import { Mark } from "../ui/Mark";
import { Loaded } from "../ui/Page";
import { Choice, Group, Panes } from "../ui/Panes";
import { Plain } from "../ui/Plain";
import { ratio } from "../workbench/words";
import { AlphaPane } from "./AlphaPane";
import { betOf, caption, compared, leaderOf } from "./bets";
import { LISTS } from "./looks";

export function ShortListScreen() {
  // It opens on its first alpha, which must not be that of an earlier visit.
  const listed = useQuery({ queryKey: ["short-list"], queryFn: backend.shortList, gcTime: 0 });
  const [showsAll, setShowsAll] = useState(false);
  const errand = useOutcome();
  const compare = () => errand.run(async () => compared(await backend.compareWithSubmitted(null)));
  const tools = (
    <>
      {listed.data?.some((one) => one.same_bet_as) && (
        <Tick label="Show similar ones too" value={showsAll} onChange={setShowsAll} />
      )}
      {listed.data?.some((one) => one.alpha_id) && (
        <Button icon={GitCompare} disabled={errand.running} onPress={compare}>
          {errand.running ? "Comparing…" : "Compare with submitted"}
        </Button>
      )}
    </>
  );
  return (
    <ResearchScreen part="short-list" tools={tools}>
      <Loaded query={listed} what="the short list">
        {(listed) => <Lists listed={listed} showsAll={showsAll} notice={errand.notice} />}
      </Loaded>
    </ResearchScreen>
  );
}

type Props = { listed: Shortlisted[]; showsAll: boolean; notice: ReactNode };

function Lists({ listed, showsAll, notice }: Props) {
  const navigate = useNavigate();
  const [chosen, choose] = useState(listed[0]);
  // One that has just failed a check leaves the lists, and stays in view with the reason.
  const fresh = listed.find((one) => one.candidate_id === chosen?.candidate_id);
  const current = fresh ?? chosen ?? listed[0];
  if (!current) {
    return (
      <Empty
        icon={Star}
        title="Nothing is on the Short list yet"
        text="The strongest results of your runs and searches will be gathered here."
      >
        <Row>
          <Button look="primary" onPress={() => navigate({ screen: "new-local" })}>
            New local run
          </Button>
          <Button onPress={() => navigate({ screen: "new-live" })}>New live run</Button>
        </Row>
      </Empty>
    );
  }
  const shown = listed.filter((one) => showsAll || !one.same_bet_as);
  const marked = shown.includes(current) ? current.candidate_id : leaderOf(current);
  const lists = (Object.keys(LISTS) as ShortList[]).map((list) => {
    const members = shown.filter((one) => one.list === list);
    return (
      members.length > 0 && (
        <Group
          key={list}
          title={
            <>
              <Mark {...LISTS[list]} />
              {number(members.length)}
            </>
          }
        >
          {members.map((one) => (
            <Choice
              key={one.candidate_id}
              current={one.candidate_id === marked}
              onPress={() => choose(one)}
            >
              <code>
                <Plain text={one.expression.slice(0, 200)} />
              </code>
              <strong>{ratio(one.metrics?.sharpe)}</strong>
              <small>
                <Plain text={caption(one, listed)} />
              </small>
              <small>Sharpe</small>
            </Choice>
          ))}
        </Group>
      )
    );
  });
  return (
    <Panes label="Candidates" list={lists}>
      <AlphaPane
        key={current.candidate_id}
        one={current}
        alike={betOf(current, listed).filter((other) => other !== current)}
        notice={notice}
        onChoose={choose}
        hasLeft={!listed.includes(current)}
        onCheck={() => choose(current)}
      />
    </Panes>
  );
}
