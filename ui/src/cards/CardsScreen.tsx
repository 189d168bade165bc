import { useQuery } from "@tanstack/react-query";
import { BookOpen, FolderOpen, Pencil, Search } from "lucide-react";
import { useState } from "react";
import { backend } from "../backend";
import { ResearchScreen } from "../runs/ResearchScreen";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Mark } from "../ui/Mark";
import { Loaded } from "../ui/Page";
import { Choice, Panes } from "../ui/Panes";
import { Plain } from "../ui/Plain";
import { CardPane } from "./CardPane";
import { CorpusDialog } from "./CorpusDialog";
import { keyOf, STATUSES } from "./looks";
import { SearchDialog } from "./SearchDialog";
import { Starters } from "./Starters";
import { nextVersion } from "./versions";
import { type Basis, WriteDialog } from "./WriteDialog";

export function CardsScreen() {
  const cards = useQuery({ queryKey: ["cards"], queryFn: backend.cards });
  const [chosen, choose] = useState<string | null>(null);
  const [dialog, setDialog] = useState<"corpus" | "search" | "write" | null>(null);
  const [basis, setBasis] = useState<Basis>();
  const close = () => setDialog(null);
  const write = (from?: Basis) => {
    setBasis(from);
    setDialog("write");
  };
  const tools = (
    <>
      <Button icon={Search} onPress={() => setDialog("search")}>
        Find cards
      </Button>
      <Button icon={Pencil} onPress={() => write()}>
        Write a card
      </Button>
      <Button look="primary" icon={FolderOpen} onPress={() => setDialog("corpus")}>
        Bring in cards
      </Button>
    </>
  );
  return (
    <ResearchScreen part="cards" tools={tools}>
      <Loaded query={cards} what="the cards">
        {(cards) => {
          const current = cards.find((card) => keyOf(card) === chosen) ?? cards[0];
          if (!current) {
            return (
              <Empty
                icon={BookOpen}
                title="No method cards yet"
                text="A method card is a short piece of advice on one way in which signals fail. Approved cards guide an AI model when it tries to improve a weak candidate."
              >
                <Starters />
              </Empty>
            );
          }
          const list = cards.map((card) => (
            <Choice
              key={keyOf(card)}
              current={card === current}
              onPress={() => choose(keyOf(card))}
            >
              <strong>
                <Plain text={card.title} />
              </strong>
              <Mark {...STATUSES[card.status]} />
              <small>{card.card_id}</small>
              <small>
                <Plain text={`Version ${card.version}`} />
              </small>
            </Choice>
          ));
          const versions = cards.filter((card) => card.card_id === current.card_id);
          const others = versions.filter((card) => card !== current);
          const highest = versions.at(-1) ?? current;
          return (
            <Panes label="Cards" list={list}>
              <CardPane
                key={keyOf(current)}
                card={current}
                others={others}
                onEdit={() => write({ card: current, version: current.version })}
                onNewVersion={() => write({ card: current, version: nextVersion(highest.version) })}
              />
            </Panes>
          );
        }}
      </Loaded>
      {dialog === "corpus" && <CorpusDialog onClose={close} />}
      {dialog === "write" && (
        <WriteDialog
          basis={basis}
          onDone={(card) => {
            close();
            choose(card ? keyOf(card) : chosen);
          }}
        />
      )}
      {dialog === "search" && <SearchDialog onChoose={choose} onClose={close} />}
    </ResearchScreen>
  );
}
