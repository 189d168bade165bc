// The parts of a screen that is read from top to bottom.

import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { problemOf } from "../backend";
import { Button } from "./Button";
import { ProblemNotice } from "./Notice";
import styles from "./Page.module.css";

export function Page({ wide, children }: { wide?: boolean; children: ReactNode }) {
  return (
    <div className={styles.page} data-wide={wide || undefined}>
      {children}
    </div>
  );
}

export function Section({
  title,
  tools,
  children,
}: {
  title: string;
  tools?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section>
      <header className={styles.heading}>
        <h3>{title}</h3>
        {tools}
      </header>
      {children}
    </section>
  );
}

export function Lead({
  title,
  text,
  children,
}: {
  title: ReactNode;
  text: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className={styles.lead}>
      <div>
        <h2>{title}</h2>
        <p>{text}</p>
      </div>
      <div className={styles.buttons}>{children}</div>
    </div>
  );
}

/** A line of a section: what something is, and the buttons for it. */
export function Offer({
  title,
  text,
  children,
}: {
  title: ReactNode;
  text: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className={styles.offer}>
      <div>
        <p>{title}</p>
        <p>{text}</p>
      </div>
      <div className={styles.buttons}>{children}</div>
    </div>
  );
}

type TableProps = { columns: string[]; prose?: boolean; children: ReactNode };

/** The last column keeps to the right, unless it is `prose`. One with no name is for buttons. */
export function Table({ columns, prose, children }: TableProps) {
  return (
    <table className={styles.table} data-prose={prose || undefined}>
      <thead>
        <tr>
          {columns.map((name) => (
            <th key={name}>{name || <span className="visually-hidden">Actions</span>}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function Link({ onPress, children }: { onPress: () => void; children: ReactNode }) {
  return (
    <button type="button" className={styles.link} onClick={onPress}>
      {children}
    </button>
  );
}

export const Loading = ({ what }: { what: string }) => (
  <p className={styles.loading} aria-busy>
    Reading {what}…
  </p>
);

type LoadedProps<T> = {
  query: UseQueryResult<T>;
  what: string;
  inline?: boolean;
  children: (data: T) => ReactNode;
};

/** A query's data, or else its error with Retry. Within a section it needs no page of its own. */
export function Loaded<T>({ query, what, inline, children }: LoadedProps<T>) {
  if (query.isError) {
    const retry = <Button onPress={query.refetch}>Try again</Button>;
    const notice = <ProblemNotice problem={problemOf(query.error)} action={retry} />;
    return inline ? notice : <Page>{notice}</Page>;
  }
  return query.data === undefined ? <Loading what={what} /> : children(query.data);
}
