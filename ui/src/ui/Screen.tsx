import type { ReactNode } from "react";
import { Plain } from "./Plain";
import styles from "./Screen.module.css";

type Props = {
  title: string;
  about: string;
  tools?: ReactNode;
  tabs?: ReactNode;
  children: ReactNode;
};

/** The frame that every screen shares: a title bar with tools, above its content. */
export function Screen({ title, about, tools, tabs, children }: Props) {
  return (
    <main className={styles.screen} data-tabs={tabs ? "" : undefined}>
      <header className={styles.header}>
        <h1>
          <Plain text={title} />
        </h1>
        <p className={styles.about} title={about}>
          {about}
        </p>
        {tools}
      </header>
      {tabs}
      {children}
    </main>
  );
}
