import { useMutation } from "@tanstack/react-query";
import { ArrowUpRight } from "lucide-react";
import { backend, problemOf } from "../../backend";
import { Quiet } from "../../ui/Facts";
import { ProblemNotice } from "../../ui/Notice";
import { Plain } from "../../ui/Plain";
import styles from "./Sources.module.css";
import { linkOf } from "./source";

/** Where the assistant says a value came from. Web addresses open in the system's browser. */
export function Sources({ sources }: { sources: string[] }) {
  const open = useMutation({ mutationFn: backend.openSource });
  if (sources.length === 0) return <Quiet>No source given</Quiet>;
  return (
    <div className={styles.sources}>
      {[...new Set(sources)].map((source) => {
        const link = linkOf(source);
        return link ? (
          <button
            key={source}
            type="button"
            className={styles.link}
            title={`Open ${link.url} in your browser`}
            onClick={() => open.mutate(link.url)}
          >
            <strong>{link.host}</strong>
            <span>{link.rest}</span>
            <ArrowUpRight size={13} />
          </button>
        ) : (
          <p key={source}>
            <Plain text={source} />
          </p>
        );
      })}
      {open.isError && <ProblemNotice problem={problemOf(open.error)} onDismiss={open.reset} />}
    </div>
  );
}
