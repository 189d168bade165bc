import { FileDown } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { type Dragged, onDragged } from "../backend";
import { Plain } from "../ui/Plain";
import styles from "./DropTarget.module.css";

type Props = {
  title: string;
  text: string;
  /** Without it, the target only says where files can go. The paths stay in Rust. */
  onDrop?: () => void;
};

/** Covers the window while files are dragged over it. */
export function DropTarget({ title, text, onDrop }: Props) {
  const [over, setOver] = useState(false);
  const dragged = useEffectEvent((news: Dragged) => {
    if (document.querySelector("dialog[open]")) return setOver(false);
    setOver(news === "over");
    if (news === "dropped") onDrop?.();
  });
  useEffect(() => onDragged(dragged), []);
  return (
    over && (
      <div className={styles.cover} data-drop={onDrop ? "taken" : "refused"} role="status">
        <div>
          <FileDown size={28} strokeWidth={1.5} />
          <strong>
            <Plain text={title} />
          </strong>
          <p>{text}</p>
        </div>
      </div>
    )
  );
}
