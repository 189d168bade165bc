// One table or view: its grid, and all that is around it.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Columns3, FileDown, FileUp } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { backend, type GridRow, type GridTable, type GridView, problemOf } from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { proposedReport } from "../history/reports";
import { useReviewer } from "../reviewer/Reviewer";
import { useNewRow } from "../rows/useNewRow";
import { ExportDialog } from "../sheets/ExportDialog";
import { ImportDialog } from "../sheets/ImportDialog";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Loaded } from "../ui/Page";
import { Screen } from "../ui/Screen";
import { type Kept, useKept } from "../ui/useKept";
import styles from "./Browser.module.css";
import { ColumnsDialog, useHiddenColumns } from "./ColumnsDialog";
import { at, type Block } from "./cursor";
import { Facets } from "./Facets";
import { Foot } from "./Foot";
import { Grid } from "./Grid";
import { RowDialog } from "./RowDialog";
import { Toolbar } from "./Toolbar";
import { useProposing } from "./useProposing";
import { countQuery, pageQuery } from "./useRows";
import { fitted, widthOf } from "./view";

export const ABOUT = "What you type or paste into a cell becomes an edit to review";

/** A person who opens a row comes back to the place that they left. */
const kept: Kept = new Map();

type Open = "columns" | "export" | "import" | { row: number } | null;

export function Browser({ table, tables }: { table: GridTable; tables: GridTable[] }) {
  const { name, noun } = table;
  const [navigate, { withName }] = [useNavigate(), useReviewer()];
  const whole: GridView = { table: name, search: "", filters: [], sort: null };
  const [wanted, setView] = useKept(kept, `view of ${name}`, whole);
  const [selection, onSelect] = useKept(kept, `selection in ${name}`, at({ row: 0, column: 0 }));
  const [hidden, onHide] = useHiddenColumns(name);
  const [filtering, onFilter] = useState<string | null>(null);
  const [open, setOpen] = useState<Open>(null);
  const body = useRef<HTMLDivElement>(null);
  const view = fitted(wanted, table);

  // The first rows are shown while the rest are counted, and they give the columns their widths.
  const first = useQuery({ ...pageQuery(view, 0), placeholderData: keepPreviousData });
  const total = useQuery(countQuery(view));
  const [sample, setSample] = useState<GridRow[]>([]);
  if (first.data && first.data.length > sample.length) setSample(first.data);
  const sized = useMemo(
    () =>
      table.columns.map((column, place) => ({
        ...column,
        place,
        width: widthOf(column.name, place, sample),
      })),
    [table.columns, sample],
  );
  const columns = sized.filter((column) => !hidden.includes(column.name));
  const names = columns.map((column) => column.name);

  const { run, running, notice } = useOutcome();
  const proposing = useProposing(view, columns, run);
  const adding = useNewRow(name, noun ?? "row");
  const focusCells = () => body.current?.querySelector<HTMLElement>("[role=grid]")?.focus();
  const onClose = () => setOpen(null);
  function onView(next: GridView) {
    if (JSON.stringify(next) === JSON.stringify(view)) return;
    setView(next);
    onSelect(at({ row: 0, column: selection.cursor.column }));
  }
  const onOpen = ({ key }: GridRow, row: number) =>
    key === null
      ? setOpen({ row })
      : navigate({ screen: "row", row: { table: name, key }, under: "tables" });
  function onCopy({ top, left, rows, columns }: Block) {
    const text = backend.copyCells(view, names.slice(left, left + columns), top, rows);
    // A web view lets the page write only while the key is being handled, so the text is promised.
    const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
    const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    run(async () => {
      await Promise.all([text, written]);
      return { tone: "quiet", title: `Copied ${count(rows * columns, "cell")}` };
    });
  }
  const chooseFile = async () => {
    if (await backend.chooseSheet()) setOpen("import");
    return null;
  };

  const tools = (
    <>
      {noun && (
        <Button icon={FileUp} disabled={running} onPress={() => withName(() => run(chooseFile))}>
          Import
        </Button>
      )}
      <Button
        icon={FileDown}
        disabled={running || !total.data || names.length === 0}
        onPress={() => setOpen("export")}
      >
        Export
      </Button>
    </>
  );
  return (
    <Screen title="Tables" about={ABOUT} tools={tools}>
      <div className={styles.browser}>
        <Toolbar {...{ tables, view, onView }} onDone={focusCells}>
          <Button icon={Columns3} onPress={() => setOpen("columns")}>
            Columns{names.length < table.columns.length && ` · ${names.length}`}
          </Button>
          {adding.button}
        </Toolbar>
        <div ref={body} className={styles.body}>
          <Loaded query={first} what="the rows">
            {(top) => (
              <Grid
                {...{
                  view,
                  columns,
                  noun,
                  selection,
                  proposing,
                  onSelect,
                  onView,
                  onFilter,
                  onOpen,
                  onCopy,
                }}
                rows={total.data ?? top.length}
                onRefuse={(title) => run(async () => ({ tone: "quiet", title }))}
              />
            )}
          </Loaded>
          {filtering !== null && (
            <Facets
              key={filtering}
              column={filtering}
              {...{ view, onView }}
              onClose={() => {
                onFilter(null);
                focusCells();
              }}
            />
          )}
        </div>
        <div className={styles.notices}>
          {total.isError && !first.isError && <ProblemNotice problem={problemOf(total.error)} />}
          {proposing.notice}
          {notice}
        </div>
        <Foot {...{ table, view }} rows={total.data} column={names[selection.cursor.column]} />
      </div>
      {adding.dialog}
      {open === "columns" && <ColumnsDialog {...{ table, hidden, onHide, onClose }} />}
      {open === "export" && (
        <ExportDialog
          {...{ view, run, onClose }}
          rows={total.data ?? 0}
          columns={names}
          isEditable={noun !== null}
        />
      )}
      {open === "import" && (
        <ImportDialog
          table={name}
          onDone={(outcome) => {
            onClose();
            if (outcome) run(async () => proposedReport(outcome));
          }}
        />
      )}
      {typeof open === "object" && open && (
        <RowDialog {...{ table, view, onClose }} place={open.row} />
      )}
    </Screen>
  );
}
