// A row's stored documents, and those that were removed.

import { useQuery } from "@tanstack/react-query";
import { backend, type DocumentView, type RowPage } from "../backend";
import { type Outcome, useOutcome } from "../delivery/useOutcome";
import { DropTarget } from "../documents/DropTarget";
import { GENRES, namePages } from "../documents/genres";
import { useViewer } from "../documents/viewer/Viewer";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { count, size } from "../ui/format";
import { Notices } from "../ui/Notice";
import { Offer, Section } from "../ui/Page";
import { Path } from "../ui/Path";
import { Plain } from "../ui/Plain";
import styles from "./Documents.module.css";
import { useAdding } from "./useAdding";
import { useFilling } from "./useFilling";

export function Documents({ page }: { page: RowPage }) {
  const { row, noun } = page;
  const view = useViewer();
  const adding = useAdding(row);
  const filling = useFilling(page.group, noun, { row });
  const { run, running, notice } = useOutcome();
  const removed =
    useQuery({ queryKey: ["removed", row], queryFn: () => backend.removedDocuments(row) }).data ??
    [];

  async function remove(file: string): Promise<Outcome> {
    await backend.removeDocument(row, file);
    const detail =
      "Alpha Desk no longer checks values against it. You can restore it from the list below.";
    return { tone: "good", title: `Removed ${file}`, detail };
  }
  async function restore(file: string): Promise<Outcome> {
    const name = await backend.restoreDocument(row, file);
    return { tone: "good", title: `Restored ${file}${name === file ? "" : ` as ${name}`}` };
  }

  const tools = (
    <>
      {page.documents.length > 0 && filling.button}
      {adding.button}
    </>
  );
  return (
    <Section title="Documents" tools={tools}>
      <Notices>
        {adding.notice}
        {filling.notice}
        {notice}
      </Notices>
      {page.documents.map((document) => {
        const { file } = document.stored;
        return (
          <Offer
            key={file}
            title={<Plain text={file} />}
            text={<Plain text={describe(document)} />}
          >
            <Button
              look="quiet"
              small
              disabled={running}
              aria-label={`Remove ${file}`}
              onPress={() => run(() => remove(file))}
            >
              Remove
            </Button>
            <Button small aria-label={`Open ${file}`} onPress={() => view({ row, file })}>
              Open
            </Button>
          </Offer>
        );
      })}
      <p className={styles.folder}>
        <Quiet>
          {page.documents.length === 0 && "No documents yet. "}Drop files on this page to add them.
          They are kept in <Path path={page.folder} />
        </Quiet>
      </p>
      {removed.length > 0 && (
        <details className={styles.removed}>
          <summary>{count(removed.length, "removed document")}</summary>
          {removed.map(({ file, bytes, modified }) => (
            <Offer key={file} title={<Plain text={file} />} text={`${size(bytes)} · ${modified}`}>
              <Button
                small
                disabled={running}
                aria-label={`Restore ${file}`}
                onPress={() => run(() => restore(file))}
              >
                Restore
              </Button>
            </Offer>
          ))}
        </details>
      )}
      <DropTarget
        title={`Add to ${page.label}`}
        text={`The files are copied to this ${noun}’s documents.`}
        onDrop={() => adding.add("drop")}
      />
    </Section>
  );
}

function describe({ stored, genre, unreadable, unread_pages }: DocumentView): string {
  const kind = unreadable
    ? `Cannot be searched, because ${unreadable}`
    : genre
      ? GENRES[genre]
      : "Being read";
  const unread =
    !unreadable && unread_pages.length > 0 && `${namePages(unread_pages)} not fully read`;
  return [kind, size(stored.bytes), stored.modified, unread].filter(Boolean).join(" · ");
}
