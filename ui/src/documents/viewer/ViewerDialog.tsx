import { useQuery } from "@tanstack/react-query";
import { ArrowUpRight, X } from "lucide-react";
import { useId } from "react";
import { backend, type Clipping, type RowRef } from "../../backend";
import { oncePerVisit } from "../../backend/queries";
import { useAction } from "../../backend/useAction";
import { Button } from "../../ui/Button";
import { useModal } from "../../ui/Dialog";
import { Quiet } from "../../ui/Facts";
import { ProblemNotice } from "../../ui/Notice";
import { Loaded } from "../../ui/Page";
import { Plain } from "../../ui/Plain";
import { GENRES } from "../genres";
import { Reader } from "./Reader";
import styles from "./Viewer.module.css";

/** It opens at `clipping`, or else at `firstPage`, or else at its start. */
export type Opened = { row: RowRef; file: string; clipping?: Clipping; firstPage?: number };

export function ViewerDialog({ onClose, ...opened }: Opened & { onClose: () => void }) {
  const { row, file } = opened;
  const titleId = useId();
  const contents = useQuery({
    queryKey: ["contents", row, file],
    queryFn: () => backend.documentContents(row, file),
    ...oncePerVisit,
  });
  const outside = useAction(() => backend.openDocument(row, file));
  return (
    <dialog ref={useModal()} className={styles.viewer} aria-labelledby={titleId} onCancel={onClose}>
      <div className={styles.title}>
        <h2 id={titleId}>
          <Plain text={file} /> {contents.data && <Quiet>· {GENRES[contents.data.genre]}</Quiet>}
        </h2>
        <Button look="quiet" icon={ArrowUpRight} onPress={outside.run}>
          Open outside the app
        </Button>
        <Button icon={X} shortcut="deselect" onPress={onClose}>
          Close
        </Button>
      </div>
      {outside.problem && (
        <div className={styles.notice}>
          <ProblemNotice problem={outside.problem} onDismiss={outside.dismiss} />
        </div>
      )}
      <Loaded query={contents} what="the document">
        {(contents) => <Reader {...opened} contents={contents} />}
      </Loaded>
    </dialog>
  );
}
