import { CircleCheck, CircleX, Info, type LucideIcon, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../backend";
import { bringIntoView } from "./bringIntoView";
import { hintOf, isMendedInTheFile } from "./hints";
import styles from "./Notice.module.css";
import { OpenSettingsFile } from "./OpenSettingsFile";
import { Plain } from "./Plain";

export type Tone = "good" | "bad" | "warn" | "accent" | "quiet";

const ICONS: Record<Tone, LucideIcon> = {
  good: CircleCheck,
  bad: CircleX,
  warn: TriangleAlert,
  accent: Info,
  quiet: Info,
};

type Extras = { action?: ReactNode; onDismiss?: () => void };

export function Notice(props: { tone: Tone; title: string; detail?: string } & Extras) {
  const { tone, title, detail, action, onDismiss } = props;
  const Icon = ICONS[tone];
  return (
    <div className={styles.notice} data-tone={tone}>
      <Icon size={15} />
      <div className={styles.text}>
        <p className={styles.title}>
          <Prose text={title} />
        </p>
        {detail && (
          <p>
            <Prose text={detail} />
          </p>
        )}
      </div>
      {action}
      {onDismiss && (
        <button type="button" className={styles.dismiss} aria-label="Dismiss" onClick={onDismiss}>
          <X size={14} />
        </button>
      )}
    </div>
  );
}

/** Those below a section's heading. It takes no room while there are none. */
export function Notices({ children }: { children: ReactNode }) {
  return <div className={styles.notices}>{children}</div>;
}

const revealInDialog = (element: HTMLElement | null) => {
  if (element?.closest("dialog")) bringIntoView(element);
};

/** Screen readers hear it at once. A long dialog scrolls to it, or its button would seem dead. */
export function Alert({ children }: { children: ReactNode }) {
  return (
    <div role="alert" ref={revealInDialog}>
      {children}
    </div>
  );
}

/** An error with its next step. A refusal looks different from a fault. */
export function ProblemNotice({ problem, action, onDismiss }: { problem: Problem } & Extras) {
  const tone = problem.refusal ? "warn" : "bad";
  return (
    <Alert>
      <Notice
        tone={tone}
        title={problem.message}
        detail={hintOf(problem)}
        action={isMendedInTheFile(problem) ? <OpenSettingsFile /> : action}
        onDismiss={onDismiss}
      />
    </Alert>
  );
}

/** Messages from Rust put names and commands between backticks. */
export function Prose({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, i) => {
    const plain = <Plain key={i} text={part} />;
    return i % 2 ? <code key={i}>{plain}</code> : plain;
  });
}
