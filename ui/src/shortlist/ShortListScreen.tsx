import { useQuery } from "@tanstack/react-query";
import { Star } from "lucide-react";
import { useState } from "react";
import { backend, type ShortList, type Shortlisted } from "../backend";
import { ratio } from "../runs/looks";
import { ResearchScreen } from "../runs/ResearchScreen";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { number } from "../ui/format";
import { Mark } from "../ui/Mark";
import { Loaded } from "../ui/Page";
import { Choice, Group, Panes } from "../ui/Panes";
import { Plain } from "../ui/Plain";
import { AlphaPane } from "./AlphaPane";
import { LISTS } from "./looks";

export function ShortListScreen() {
  const listed = useQuery({ queryKey: ["short-list"], queryFn: backend.shortList });
  return (
    <ResearchScreen part="short-list">
      <Loaded query={listed} what="the short list">
        {(listed) => <Lists listed={listed} />}
      </Loaded>
    </ResearchScreen>
  );
}

function Lists({ listed }: { listed: Shortlisted[] }) {
  const navigate = useNavigate();
  const [chosen, choose] = useState(listed[0]);
  // One that has just failed a check leaves the lists, and stays in view with the reason.
  const fresh = listed.find((one) => one.candidate_id === chosen?.candidate_id);
  const current = fresh ?? chosen ?? listed[0];
  if (!current) {
    return (
      <Empty
        icon={Star}
        title="Nothing on the short list yet"
        text="The strong candidates of your live runs gather here, with the platform's checks."
      >
        <Button look="primary" onPress={() => navigate({ screen: "new-live" })}>
          New live run
        </Button>
      </Empty>
    );
  }
  const lists = (Object.keys(LISTS) as ShortList[]).map((list) => {
    const members = listed.filter((one) => one.list === list);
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
            <Choice key={one.candidate_id} current={one === current} onPress={() => choose(one)}>
              <code>
                <Plain text={one.expression.slice(0, 200)} />
              </code>
              <strong>{ratio(one.metrics?.sharpe)}</strong>
              <small>
                <Plain text={`${one.run_name ?? one.dataset} · ${one.cell.region}`} />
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
        hasLeft={!listed.includes(current)}
        onCheck={() => choose(current)}
      />
    </Panes>
  );
}
