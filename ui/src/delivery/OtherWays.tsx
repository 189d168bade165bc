// For teams that do not publish from this computer.

import { useState } from "react";
import { backend, type Status } from "../backend";
import { useReviewer } from "../reviewer/Reviewer";
import { useSync } from "../sync/Sync";
import { Button } from "../ui/Button";
import { Tick } from "../ui/Form";
import { count } from "../ui/format";
import { withoutCommand } from "../ui/hints";
import { Notice } from "../ui/Notice";
import { Offer, Section } from "../ui/Page";
import { exportScript } from "./Delivery";
import { imported, type Outcome, saved, useOutcome, warned } from "./useOutcome";

export function OtherWays({ status }: { status: Status }) {
  const { run, running, notice } = useOutcome();
  const { withName } = useReviewer();
  const { during } = useSync();
  const [withDocuments, setWithDocuments] = useState(false);
  const noneApproved = running || status.edits.approved === 0;

  async function saveCopy(): Promise<Outcome | null> {
    const copy = await during(backend.saveCopy);
    const detail =
      "Upload it soon, because it will not have the changes that colleagues make from now on.";
    return (
      copy &&
      warned(`Saved ${copy.file} with ${count(copy.count, "approved edit")}`, copy.warnings, detail)
    );
  }
  const exportEdits = async () =>
    saved(
      await backend.exportEdits(withDocuments),
      "edit",
      "Your colleague imports that file on this screen.",
    );
  const importEdits = () => backend.importEdits().then((report) => report && imported(report));

  return (
    <>
      {notice}
      {status.notices.map((text) => (
        <Notice key={text} tone="accent" title={withoutCommand(text)} />
      ))}
      <Section title="Other ways to deliver approved edits">
        <Offer
          title="Save a copy with approved edits"
          text="Use this if your team uploads the whole database with its own script."
        >
          <Button disabled={noneApproved} onPress={() => run(saveCopy)}>
            Save a copy
          </Button>
        </Offer>
        <Offer
          title="Export the approved edits as SQL"
          text="Use this if someone else changes the database for you. The script skips any cell that has changed in the meantime."
        >
          <Button disabled={noneApproved} onPress={() => run(exportScript)}>
            Export approved SQL
          </Button>
        </Offer>
      </Section>
      <Section title="Working with a colleague">
        <Offer
          title="Hand your edits over"
          text="Save your proposed and approved edits, with their sources, in a file for a colleague."
        >
          <Tick label="With their documents" value={withDocuments} onChange={setWithDocuments} />
          <Button
            disabled={running || status.edits.proposed + status.edits.approved === 0}
            onPress={() => withName(() => run(exportEdits))}
          >
            Export edits
          </Button>
        </Offer>
        <Offer
          title="Take a colleague’s edits"
          text="Open a file that a colleague exported. Its edits appear under Review."
        >
          <Button disabled={running} onPress={() => withName(() => run(importEdits))}>
            Import edits
          </Button>
        </Offer>
      </Section>
    </>
  );
}
