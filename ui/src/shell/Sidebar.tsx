import { useQuery } from "@tanstack/react-query";
import {
  Building2,
  ChartCandlestick,
  ChartLine,
  CircleHelp,
  Compass,
  Database,
  FlaskConical,
  History,
  Inbox,
  ListChecks,
  type LucideIcon,
  Search,
  Send,
  Settings,
  Stethoscope,
  Table2,
  Telescope,
  UserRound,
} from "lucide-react";
import { Fragment, type MouseEvent, useState } from "react";
import { flushSync } from "react-dom";
import icon from "../../../icons/icon.svg";
import type { Status } from "../backend";
import type { HelpState } from "../help/useHelp";
import { restFocusOn } from "../keys/focus";
import { ariaKeys, keyLabel } from "../keys/shortcuts";
import { useShortcuts } from "../keys/useShortcuts";
import { waitingBadge } from "../review/ReviewTabs";
import { useReviewer } from "../reviewer/Reviewer";
import { useTour } from "../sample/useTour";
import { SearchDialog } from "../search/SearchDialog";
import { updateQuery } from "../settings/Updates";
import type { Badge } from "../ui/Tabs";
import { type Route, useNavigate } from "./routes";
import styles from "./Sidebar.module.css";
import { ThemeSwitch } from "./ThemeSwitch";
import { useMedia } from "./useMedia";

/** Each entry: where it leads, its label and its icon. */
const SECTIONS: Record<string, [Route, string, LucideIcon][]> = {
  Edits: [
    [{ screen: "review", view: "proposed" }, "Review", Inbox],
    [{ screen: "publish" }, "Publish", Send],
    [{ screen: "history" }, "History", History],
  ],
  Database: [
    [{ screen: "providers" }, "Providers", Building2],
    [{ screen: "tables" }, "Tables", Table2],
    [{ screen: "health" }, "Data health", Stethoscope],
    [{ screen: "status" }, "Status", Database],
  ],
  Signals: [
    [{ screen: "prices" }, "Prices", ChartCandlestick],
    [{ screen: "workbench" }, "Workbench", ChartLine],
    [{ screen: "find-signals" }, "Find signals", Telescope],
    [{ screen: "runs" }, "Research", FlaskConical],
  ],
};

/** The screens that are reached from another. */
const UNDER: Partial<Record<Route["screen"], Route["screen"]>> = {
  "hand-overs": "review",
  row: "tables",
  run: "runs",
  "new-replay": "runs",
  "new-live": "runs",
  "new-local": "runs",
  library: "runs",
  "short-list": "runs",
  cards: "runs",
  connections: "runs",
};

type Props = { status: Status; route: Route; isSetUp: boolean; help: HelpState };

export function Sidebar({ status, route, isSetUp, help }: Props) {
  const navigate = useNavigate();
  const reviewer = useReviewer();
  const hasUpdate = Boolean(useQuery(updateQuery).data?.offer);
  const tour = useTour(status);
  const isNarrow = useMedia(help.shown === "beside" ? "(width < 1490px)" : "(width < 1040px)");
  const [searching, setSearching] = useState(false);
  useShortcuts({
    // Leaving the screen would lose what is typed in a dialog.
    search: () => document.querySelector("dialog[open]") ?? setSearching(true),
  });
  const current = ("under" in route && route.under) || (UNDER[route.screen] ?? route.screen);

  /** The keyboard goes on in the screen, and not through the rest of the sidebar. */
  const open = (to: Route) => (event: MouseEvent) => {
    flushSync(() => navigate(to));
    const isByKey = event.detail === 0;
    if (isByKey && document.activeElement === event.currentTarget)
      restFocusOn(document.querySelector("main"));
  };

  return (
    <nav className={styles.sidebar} aria-label="Screens" data-narrow={isNarrow || undefined}>
      <div className={styles.brand}>
        <img src={icon} alt="" width={26} height={26} />
        <strong className={styles.label}>Alpha Desk</strong>
      </div>

      <button
        type="button"
        className={`${styles.item} ${styles.search}`}
        title="Search"
        aria-keyshortcuts={ariaKeys("search")}
        onClick={() => setSearching(true)}
      >
        <Search size={15} />
        <span className={styles.label}>Search</span>
        <span className={styles.note}>{keyLabel("search")}</span>
      </button>

      {Object.entries(SECTIONS).map(([section, entries]) => (
        <Fragment key={section}>
          <p className={styles.section}>{section}</p>
          {entries.map(
            ([to, label, icon]) =>
              (status.has_funds || to.screen !== "providers") && (
                <Item
                  key={label}
                  {...{ icon, label }}
                  {...(to.screen === "review" && waitingBadge(status))}
                  current={to.screen === current}
                  onClick={open(to)}
                />
              ),
          )}
        </Fragment>
      ))}

      <div className={styles.foot}>
        {!isSetUp && (
          <Item
            icon={ListChecks}
            label="Setup"
            note="To do"
            tone="accent"
            current={route.screen === "setup"}
            onClick={open({ screen: "setup" })}
          />
        )}
        {isSetUp && status.sample && (
          <Item
            icon={Compass}
            label="Tour"
            expanded={tour.done !== null}
            onClick={() => tour.show.run(tour.done === null)}
          />
        )}
        <Item
          icon={Settings}
          label="Settings"
          note={hasUpdate ? "Update" : undefined}
          tone="accent"
          current={route.screen === "settings"}
          onClick={open({ screen: "settings" })}
        />
        <Item
          icon={UserRound}
          label={status.reviewer ?? "Set your name"}
          onClick={() => reviewer.rename()}
        />
        <Item
          icon={CircleHelp}
          label="Help"
          note={keyLabel("manual")}
          expanded={help.shown !== null}
          onClick={help.toggle}
        />
        <ThemeSwitch />
      </div>
      {searching && <SearchDialog onClose={() => setSearching(false)} />}
    </nav>
  );
}

type ItemProps = Badge & {
  icon: LucideIcon;
  label: string;
  current?: boolean;
  /** For an entry that shows or hides something beside the screen. */
  expanded?: boolean;
  onClick: (event: MouseEvent) => void;
};

function Item({ icon: Icon, label, note, tone, current, expanded, onClick }: ItemProps) {
  return (
    <button
      type="button"
      className={styles.item}
      title={label}
      aria-current={current ? "page" : undefined}
      aria-expanded={expanded}
      onClick={onClick}
    >
      <Icon size={15} />
      <span className={styles.label}>{label}</span>
      {note && (
        <span className={styles.note} data-tone={tone}>
          {note}
        </span>
      )}
    </button>
  );
}
