// A JSON object, key by key.

import { useState } from "react";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { Plain } from "../../ui/Plain";
import { Diff } from "./Diff";
import type { KeyChange } from "./json";
import styles from "./Keys.module.css";
import { compareLine } from "./lines";

export function Keys({ keys, labels }: { keys: KeyChange[]; labels?: [string, string] }) {
  const [all, setAll] = useState(false);
  const changed = keys.filter(({ before, after }) => before !== after);
  return (
    <>
      <dl className={styles.keys}>
        {(all ? keys : changed).map((key) => (
          <div key={key.name}>
            <dt>
              <Plain text={key.name} />
            </dt>
            <dd>
              <Value change={key} labels={labels} />
            </dd>
          </div>
        ))}
      </dl>
      {!all && changed.length < keys.length && (
        <p>
          <Button look="quiet" small onPress={() => setAll(true)}>
            Show {count(keys.length - changed.length, "unchanged key")}
          </Button>
        </p>
      )}
    </>
  );
}

function Value({ change, labels }: { change: KeyChange; labels?: [string, string] }) {
  const { before, after } = change;
  if (before === after)
    return (
      <code>
        <Plain text={after ?? ""} />
      </code>
    );
  const marks = before && after && before !== "null" ? compareLine(before, after) : undefined;
  const side = (text: string | undefined, at: 0 | 1) =>
    text === undefined
      ? { blank: "No such key" }
      : { spans: marks?.[at] ?? [{ text, marked: false }] };
  return (
    <Diff
      change={{ kind: "pair", before: side(before, 0), after: side(after, 1) }}
      labels={labels}
      compact
    />
  );
}
