import { useQuery } from "@tanstack/react-query";
import { backend, type RowRef } from "../../backend";
import { oncePerVisit } from "../../backend/queries";
import { Loaded } from "../../ui/Page";
import { Plain } from "../../ui/Plain";
import styles from "./Viewer.module.css";

type Props = { row: RowRef; file: string; page: number; visible: boolean };

/** A page as it was read. A screen reader always gets it, and anyone can ask to see and copy it. */
export function PageText({ row, file, page, visible }: Props) {
  const text = useQuery({
    queryKey: ["page-text", row, file, page],
    queryFn: () => backend.pageText(row, file, page),
    ...oncePerVisit,
  });
  if (!visible) return <p className="visually-hidden">{text.data}</p>;
  return (
    <div className={styles.text} data-page-text>
      <Loaded query={text} what="the page" inline>
        {(text) => (text.trim() ? <Plain text={text} /> : <em>No text was read on this page.</em>)}
      </Loaded>
    </div>
  );
}
