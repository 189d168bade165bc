import { useState } from "react";
import { backend, type Inventory, type Source, type SourceType } from "../backend";
import { useAction } from "../backend/useAction";
import { type Outcome, useOutcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Quiet } from "../ui/Facts";
import { Row, Select } from "../ui/Form";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Offer } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { EVIDENCE, EXCLUSIONS } from "./looks";
import { Starters } from "./Starters";

export function CorpusDialog({ onClose }: { onClose: () => void }) {
  const [type, setType] = useState<SourceType>("unverified");
  const inventory = useAction(() => backend.takeInventory(type));
  const old = useOutcome();
  return (
    <Dialog
      wide
      title="Bring in cards"
      onClose={onClose}
      buttons={<Button onPress={onClose}>Done</Button>}
    >
      <p>
        Choose a folder of Markdown notes. Each block in them that is marked{" "}
        <code>method-card</code> can become a draft. Of the other text, Alpha Desk keeps only the
        headings.
      </p>
      <Select
        label="Where the advice comes from"
        value={type}
        options={Object.entries(EVIDENCE) as [SourceType, string][]}
        onChange={setType}
      />
      <Row>
        <Button look="primary" disabled={inventory.running} onPress={inventory.run}>
          Choose a folder…
        </Button>
        <Button disabled={old.running} onPress={() => old.run(importOld)}>
          Import from the Python tool…
        </Button>
        <Starters />
      </Row>
      {old.notice}
      {inventory.problem && <ProblemNotice problem={inventory.problem} />}
      {inventory.result && <Files inventory={inventory.result} />}
    </Dialog>
  );
}

function Files({
  inventory: { inventoried, excluded, sources, skipped },
}: {
  inventory: Inventory;
}) {
  const notable = sources.filter(
    (source) => source.card_fences > 0 || source.exclusions.length > 0,
  );
  return (
    <section aria-label="Files">
      <strong>
        {count(inventoried, "file")}: {notable.length - excluded} with cards, {excluded} excluded
      </strong>
      {notable.map((source) => (
        <File key={source.source_id} source={source} />
      ))}
      {skipped.length > 0 && (
        <Notice tone="warn" title="These were skipped" detail={skipped.slice(0, 20).join("\n")} />
      )}
    </section>
  );
}

function File({ source }: { source: Source }) {
  const extract = useAction(() => backend.extractCards(source.source_id));
  const why = source.exclusions.map((exclusion) => EXCLUSIONS[exclusion]).join(". ");
  return (
    <>
      <Offer
        title={<Plain text={source.relative_path} />}
        text={why || count(source.card_fences, "card")}
      >
        {extract.result ? (
          <Quiet>Drafted {count(extract.result.length, "card")}</Quiet>
        ) : (
          !why && (
            <Button small disabled={extract.running} onPress={extract.run}>
              Draft its cards
            </Button>
          )
        )}
      </Offer>
      {extract.problem && <ProblemNotice problem={extract.problem} />}
    </>
  );
}

async function importOld(): Promise<Outcome | null> {
  const result = await backend.importCards();
  if (!result) return null;
  const { imported, unchanged, notes, unmapped_columns } = result;
  const unmapped =
    unmapped_columns.length > 0
      ? [`These columns were not imported: ${unmapped_columns.join(", ")}`]
      : [];
  return {
    tone: notes.length > 0 ? "warn" : "good",
    title: `Imported ${count(imported, "card")}${unchanged > 0 ? `, and already had ${unchanged}` : ""}`,
    detail: [...notes, ...unmapped].join("\n"),
  };
}
