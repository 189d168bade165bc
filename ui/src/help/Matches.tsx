import { count } from "../ui/format";
import styles from "./Matches.module.css";
import { PAGES } from "./manual";
import { search, termsOf } from "./search";
import type { Address } from "./topics";

export function Matches({ query, onGo }: { query: string; onGo: (address: Address) => void }) {
  const matches = search(PAGES, query);
  const terms = termsOf(query);
  return (
    <div className={styles.matches}>
      <p role="status">
        {matches.length > 0
          ? `Showing ${count(matches.length, "section")}`
          : "No section has all of these words. Try fewer, or open All guides."}
      </p>
      <ul>
        {matches.map(({ address, title, heading, excerpt }) => (
          <li key={address}>
            <button type="button" onClick={() => onGo(address)}>
              <strong>{heading}</strong> {title !== heading && <small>{title}</small>}{" "}
              <span>
                {excerpt.split(/(\s+)/).map((word, i) => {
                  const isMatch = terms.some((term) => word.toLowerCase().includes(term));
                  return isMatch ? <mark key={i}>{word}</mark> : word;
                })}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
