import { reveal } from "./hidden";
import styles from "./Plain.module.css";

/** Text from a model or a database, with its hidden characters spelled out. */
export function Plain({ text }: { text: string }) {
  return reveal(text).map((piece, i) =>
    piece.hidden ? (
      <span key={i} className={styles.hidden} title="A hidden character">
        {piece.text}
      </span>
    ) : (
      piece.text
    ),
  );
}
