import { ArrowLeft, type LucideIcon, Maximize2, Minimize2, X } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "../ui/Button";
import { Article, headingId } from "./Article";
import { Matches } from "./Matches";
import { lookUp } from "./manual";
import styles from "./Reader.module.css";
import { CONTENTS } from "./topics";
import type { HelpState, Visit } from "./useHelp";

type Props = {
  help: HelpState;
  visit: Visit;
  isWide: boolean;
  onWide: (isWide: boolean) => void;
  onShortcuts: () => void;
};

export function Reader({ help, visit, isWide, onWide, onShortcuts }: Props) {
  const scroller = useRef<HTMLElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const { page } = lookUp(visit.address);

  useLayoutEffect(() => {
    const area = scroller.current;
    if (!area) return;
    const { page, section } = lookUp(visit.address);
    const isAtHeading = visit.query === undefined && section && section !== page?.sections[0];
    const heading = isAtHeading ? document.getElementById(headingId(section)) : null;
    area.scrollTop = visit.scrolled ?? heading?.offsetTop ?? 0;
    if (document.activeElement !== field.current) (heading ?? area).focus({ preventScroll: true });
  }, [visit]);

  /** The text flows anew, so `kept`, or else the first block in view, is brought back to the top. */
  function resize(kept?: HTMLElement) {
    const area = scroller.current;
    if (!area) return;
    const blocks = [...area.querySelectorAll<HTMLElement>("article > *")];
    const top = kept ?? blocks.find((one) => one.offsetTop + one.offsetHeight > area.scrollTop);
    flushSync(() => onWide(!isWide));
    area.scrollTop = top?.offsetTop ?? 0;
  }

  return (
    <>
      <div className={styles.bar}>
        <Tool icon={ArrowLeft} label="Back" onPress={help.back} />
        <input
          ref={field}
          type="text"
          aria-label="Search the manual"
          placeholder="Search the manual"
          spellCheck={false}
          value={visit.query ?? ""}
          onChange={(event) => help.search(event.target.value)}
        />
        <Tool
          icon={isWide ? Minimize2 : Maximize2}
          label={isWide ? "Make Help narrower" : "Make Help wider"}
          onPress={() => resize()}
        />
        <Tool icon={X} label="Close Help" onPress={help.close} />
      </div>
      <section
        ref={scroller}
        className={styles.scroller}
        aria-label={visit.query === undefined ? page?.title : "Search results"}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        onScroll={(event) => {
          visit.scrolled = event.currentTarget.scrollTop;
        }}
      >
        {visit.query === undefined ? (
          page && <Article page={page} onGo={help.go} onPicture={resize} />
        ) : (
          <Matches query={visit.query} onGo={help.go} />
        )}
      </section>
      <div className={styles.foot}>
        <Button small look="quiet" onPress={() => help.go(help.topic)}>
          About this screen
        </Button>
        <Button small look="quiet" onPress={() => help.go(CONTENTS)}>
          All guides
        </Button>
        <Button small look="quiet" shortcut="help" onPress={onShortcuts}>
          Shortcuts
        </Button>
      </div>
    </>
  );
}

type ToolProps = { icon: LucideIcon; label: string; onPress?: () => void };

function Tool({ icon: Icon, label, onPress }: ToolProps) {
  return (
    <button
      type="button"
      className={styles.tool}
      title={label}
      aria-label={label}
      disabled={!onPress}
      onClick={onPress}
    >
      <Icon size={15} />
    </button>
  );
}
