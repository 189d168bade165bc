import { useQuery } from "@tanstack/react-query";
import {
  BookOpen,
  Building2,
  Database,
  FlaskConical,
  History,
  Keyboard,
  ListChecks,
  type LucideIcon,
  Plug,
  Send,
  Settings,
  Star,
  Table2,
  UserRound,
} from "lucide-react";
import { Fragment, useState } from "react";
import icon from "../../../icons/icon.svg";
import type { Status } from "../backend";
import { HelpSheet } from "../keys/HelpSheet";
import { keyLabel } from "../keys/shortcuts";
import { useShortcuts } from "../keys/useShortcuts";
import { countIn, VIEWS, type ViewId } from "../review/views";
import { useReviewer } from "../reviewer/Reviewer";
import { updateQuery } from "../settings/Updates";
import { number } from "../ui/format";
import { type Route, useNavigate } from "./routes";
import styles from "./Sidebar.module.css";
import { ThemeSwitch } from "./ThemeSwitch";

/** The lists that wait for a person stand out. */
const URGENT: Partial<Record<ViewId, "accent" | "warn">> = { proposed: "accent", conflict: "warn" };

const SECTIONS = {
  Database: [
    ["providers", "Providers", Building2],
    ["rows", "Rows", Table2],
    ["publish", "Publish", Send],
    ["history", "History", History],
    ["status", "Status", Database],
  ],
  Research: [
    ["runs", "Runs", FlaskConical],
    ["short-list", "Short list", Star],
    ["cards", "Method cards", BookOpen],
    ["connections", "Connections", Plug],
  ],
} as const;

/** The screens that are reached from another. */
const UNDER: Partial<Record<Route["screen"], Route["screen"]>> = {
  row: "rows",
  run: "runs",
  "new-replay": "runs",
  "new-live": "runs",
};

type Props = { status: Status; route: Route; isSetUp: boolean };

export function Sidebar({ status, route, isSetUp }: Props) {
  const navigate = useNavigate();
  const reviewer = useReviewer();
  const hasUpdate = Boolean(useQuery(updateQuery).data?.offer);
  const [helping, setHelping] = useState(false);
  useShortcuts({ help: () => setHelping(true) });
  const current = (route.screen === "row" && route.under) || (UNDER[route.screen] ?? route.screen);

  return (
    <nav className={styles.sidebar} aria-label="Screens">
      <div className={styles.brand}>
        <img src={icon} alt="" width={26} height={26} />
        <strong className={styles.label}>Alpha Desk</strong>
      </div>

      <p className={styles.section}>Review</p>
      {(Object.keys(VIEWS) as ViewId[]).map((view) => {
        const total = countIn(VIEWS[view], status.edits);
        const lost = view === "landed" ? status.lost_values : 0;
        const note = total > 0 ? number(total) : undefined;
        return (
          <Item
            key={view}
            icon={VIEWS[view].icon}
            label={VIEWS[view].title}
            note={lost > 0 ? `${number(lost)} lost` : note}
            tone={lost > 0 ? "warn" : URGENT[view]}
            current={route.screen === "review" && route.view === view}
            onClick={() => navigate({ screen: "review", view })}
          />
        );
      })}

      {Object.entries(SECTIONS).map(([section, screens]) => (
        <Fragment key={section}>
          <p className={styles.section}>{section}</p>
          {screens.map(
            ([screen, label, icon]) =>
              (status.has_funds || screen !== "providers") && (
                <Item
                  key={screen}
                  icon={icon}
                  label={label}
                  current={screen === current}
                  onClick={() => navigate({ screen })}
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
            onClick={() => navigate({ screen: "setup" })}
          />
        )}
        <Item
          icon={Settings}
          label="Settings"
          note={hasUpdate ? "Update" : undefined}
          tone="accent"
          current={route.screen === "settings"}
          onClick={() => navigate({ screen: "settings" })}
        />
        <Item
          icon={UserRound}
          label={status.reviewer ?? "Set your name"}
          onClick={reviewer.rename}
        />
        <Item
          icon={Keyboard}
          label="Shortcuts"
          note={keyLabel("help")}
          onClick={() => setHelping(true)}
        />
        <ThemeSwitch />
      </div>
      {helping && <HelpSheet onClose={() => setHelping(false)} />}
    </nav>
  );
}

type ItemProps = {
  icon: LucideIcon;
  label: string;
  note?: string;
  tone?: "accent" | "warn";
  current?: boolean;
  onClick: () => void;
};

function Item({ icon: Icon, label, note, tone, current, onClick }: ItemProps) {
  return (
    <button
      type="button"
      className={styles.item}
      title={label}
      aria-current={current ? "page" : undefined}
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
