import { useState } from "react";
import { Link } from "./Page";
import { Plain } from "./Plain";
import styles from "./Whole.module.css";

const FIRST_CHARS = 400;
const FIRST_LINES = 4;

/** A value with its line breaks. A long one opens to its full length. */
export function Whole({ text }: { text: string }) {
  const [isOpen, setOpen] = useState(false);
  const start = text.slice(0, FIRST_CHARS).split("\n", FIRST_LINES).join("\n");
  const isLong = start.length < text.trimEnd().length;
  return (
    <>
      <code className={styles.whole}>
        <Plain text={isLong && !isOpen ? `${start}…` : text} />
      </code>
      {isLong && (
        <Link onPress={() => setOpen(!isOpen)}>{isOpen ? "Show less" : "Read in full"}</Link>
      )}
    </>
  );
}
