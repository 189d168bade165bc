// All that the team has done to one cell, and on what grounds.

import { useQuery } from "@tanstack/react-query";
import { ArrowRight, FileText } from "lucide-react";
import { backend, type DocumentPlace, type EditUid, type RowRef } from "../backend";
import { useAction } from "../backend/useAction";
import { useViewer } from "../documents/viewer/Viewer";
import { Sources } from "../review/detail/Sources";
import { CellText } from "../review/diff/Preview";
import { StateMark } from "../review/StateMark";
import { rowEventsQuery } from "../team/queries";
import { Button } from "../ui/Button";
import { columnLabel } from "../ui/columns";
import { Dialog } from "../ui/Dialog";
import { Quiet } from "../ui/Facts";
import { exactTime, shortTime } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Loaded } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { useWhileShown } from "../ui/useWhileShown";
import { computerOf, isFromOutside, type Story, storiesOf, wordFor } from "./stories";
import styles from "./WhoAndWhy.module.css";

type Props = { row: RowRef; label: string; column: string; onClose: () => void };

export function WhoAndWhy({ row, label, column, onClose }: Props) {
  const events = useQuery(rowEventsQuery(row));
  return (
    <Dialog
      wide
      title={`Who and why: ${columnLabel(column)} of ${label}`}
      buttons={<Button onPress={onClose}>Close</Button>}
      onClose={onClose}
    >
      <section aria-label="Changes, the newest first">
        <Loaded inline query={events} what="the history">
          {(events) =>
            storiesOf(events, column).map((story, place, all) => (
              <OneStory key={story.last.uid ?? all.length - place} row={row} story={story} />
            ))
          }
        </Loaded>
      </section>
    </Dialog>
  );
}

function OneStory({ row, story }: { row: RowRef; story: Story }) {
  const { last, steps } = story;
  const isOutside = isFromOutside(last);
  return (
    <article className={styles.story}>
      <header>
        <h3>
          {last.kind === "append" ? (
            "Adds"
          ) : (
            <>
              <CellText value={last.before} />
              <ArrowRight size={13} role="img" aria-label="to" />
            </>
          )}
          <CellText value={last.after} />
        </h3>
        <StateMark state={last.state} word={isOutside ? last.what : undefined} filled />
      </header>
      {isOutside ? (
        <Quiet>
          This change was not made with Alpha Desk, so there is no record of who made it or when.
        </Quiet>
      ) : (
        <dl>
          {steps.map((step, place) => (
            <div key={place}>
              <dt>
                <Plain text={wordFor(step, story)} />
              </dt>
              <dd>
                <Plain text={step.by} />{" "}
                <Quiet>
                  <Plain text={computerOf(step)} />
                </Quiet>
                {step.reason && (
                  <p>
                    <Plain text={`“${step.reason}”`} />
                  </p>
                )}
              </dd>
              <dd title={exactTime(step.at)}>
                <Quiet>{shortTime(step.at)}</Quiet>
              </dd>
            </div>
          ))}
          <div>
            <dt>{last.sources.length > 1 ? "Sources" : "Source"}</dt>
            <dd>
              <Sources sources={last.sources} />
            </dd>
          </div>
          {last.uid !== null && last.document && (
            <div>
              <dt>Found in</dt>
              <dd>
                <Place row={row} edit={last.uid} place={last.document} />
              </dd>
            </div>
          )}
        </dl>
      )}
    </article>
  );
}

/** The document is fetched from the team record only now, unless this computer has it. */
function Place({ row, edit, place }: { row: RowRef; edit: EditUid; place: DocumentPlace }) {
  const view = useWhileShown(useViewer());
  const open = useAction(async () =>
    view({ row, file: await backend.fetchDocument(edit), firstPage: place.page ?? undefined }),
  );
  return (
    <>
      <Button small icon={FileText} onPress={() => open.running || open.run()}>
        <Plain text={place.page === null ? place.file : `${place.file}, page ${place.page}`} />
      </Button>{" "}
      {open.running && <Quiet>Fetching it…</Quiet>}
      {open.problem && <ProblemNotice problem={open.problem} onDismiss={open.dismiss} />}
    </>
  );
}
