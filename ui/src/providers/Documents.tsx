// A fund's stored documents, and the buttons that open and add one.

import { ArrowUpRight, FilePlus } from "lucide-react";
import { backend, type FundPage, type Problem } from "../backend";
import { useAction } from "../backend/useAction";
import { GENRES } from "../review/evidence/looks";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { size } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Offer, Section } from "../ui/Page";
import { Path } from "../ui/Path";
import { Plain } from "../ui/Plain";
import styles from "./Providers.module.css";

export function Documents({ fund, page }: { fund: number; page: FundPage }) {
  return (
    <Section title="Documents">
      {page.documents.map(({ stored, genre, unreadable }) => {
        const kind = genre
          ? GENRES[genre]
          : unreadable
            ? `Cannot be searched, because ${unreadable}`
            : "Being read";
        return (
          <Offer
            key={stored.file}
            title={<Plain text={stored.file} />}
            text={`${kind} · ${size(stored.bytes)} · ${stored.modified}`}
          >
            <OpenDocument fund={fund} file={stored.file} />
          </Offer>
        );
      })}
      <Offer
        title={page.documents.length === 0 && "No documents yet"}
        text={<Path path={page.folder} />}
      >
        <AddDocument fund={fund} />
      </Offer>
    </Section>
  );
}

export function OpenDocument({ fund, file }: { fund: number; file: string }) {
  const open = useAction(() => backend.openDocument(fund, file));
  return (
    <>
      <Button small icon={ArrowUpRight} onPress={open.run}>
        Open
      </Button>
      <Failure {...open} />
    </>
  );
}

export function AddDocument({ fund }: { fund: number }) {
  const add = useAction(() => backend.addDocuments(fund, "file_dialog"));
  return (
    <>
      {add.result?.[0]?.outcome.kind === "already_stored" && <Quiet>It is here already.</Quiet>}
      <Button small icon={FilePlus} disabled={add.running} onPress={add.run}>
        Add a document
      </Button>
      <Failure {...add} />
    </>
  );
}

function Failure({ problem, dismiss }: { problem: Problem | null; dismiss: () => void }) {
  return (
    problem && (
      <div className={styles.failure}>
        <ProblemNotice problem={problem} onDismiss={dismiss} />
      </div>
    )
  );
}
