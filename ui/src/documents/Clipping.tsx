import type { RowRef, Sighting } from "../backend";
import { Plain } from "../ui/Plain";
import styles from "./Clipping.module.css";
import { type ClippingSize, frameOf, textOfPlace, urlOf } from "./clippings";
import { Picture } from "./Picture";
import { useDensity } from "./useDensity";

type Props = { row: RowRef; seen: Sighting; size: ClippingSize; lazy?: boolean };

/** The place where a document prints a value, with the label and the value marked. */
export function Clipping({ row, seen, size, lazy }: Props) {
  const url = urlOf(row, seen, size, useDensity());
  const { label, value } = seen.clipping;
  return (
    <Picture
      // Or the last picture would stay, under the marks of the next.
      key={url}
      url={url}
      alt={textOfPlace(seen)}
      {...frameOf(seen, size)}
      // The label comes last, or the box of a value just below would hide its line.
      marks={{ value, label }}
      lazy={lazy}
      fallback={<Passage seen={seen} />}
    />
  );
}

function Passage({ seen: { passage } }: { seen: Sighting }) {
  return (
    <span className={styles.passage}>
      <em>The page could not be drawn. Its text says:</em> <Plain text={passage.before} />
      <mark>
        <Plain text={passage.found} />
      </mark>
      <Plain text={passage.after} />
    </span>
  );
}
