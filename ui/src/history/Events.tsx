import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileDown, History } from "lucide-react";
import { useState } from "react";
import { backend, type Event } from "../backend";
import { saved, useOutcome } from "../delivery/useOutcome";
import { CellText } from "../review/diff/Preview";
import { StateMark } from "../review/StateMark";
import { useIsInTeam } from "../team/queries";
import { Button } from "../ui/Button";
import { ColumnName } from "../ui/ColumnName";
import { Empty } from "../ui/Empty";
import { Quiet } from "../ui/Facts";
import { Row } from "../ui/Form";
import { capitalised, exactTime, shortTime, showMore } from "../ui/format";
import { Link, Loaded, Page, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { rowOf } from "../ui/rows";
import { useNouns } from "../ui/useNouns";
import { computerOf, wordInTeam, wordOf } from "./stories";
import { WhoAndWhy } from "./WhoAndWhy";

const AT_ONCE = 200;

export function Events() {
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(AT_ONCE);
  const { run, running, notice } = useOutcome();
  const [explained, setExplained] = useState<Event | null>(null);
  const isInTeam = useIsInTeam();
  const nouns = useNouns();
  const history = useQuery({
    queryKey: ["history", search, limit],
    queryFn: () => backend.history(search, 0, limit),
    placeholderData: keepPreviousData,
  });
  const exportCsv = async () => saved(await backend.exportHistory(search), "event");
  const exporter = (
    <Button
      icon={FileDown}
      disabled={running || !history.data?.total}
      onPress={() => run(exportCsv)}
    >
      Export CSV
    </Button>
  );
  return (
    <Loaded query={history} what="the history">
      {({ events, total }) =>
        total === 0 && search === "" && !history.isPlaceholderData ? (
          <Empty
            icon={History}
            title="Nothing has happened yet"
            text="Every proposal and decision will be listed here."
          />
        ) : (
          <Page wide>
            {notice}
            <Row>
              <input
                type="text"
                aria-label="Search"
                placeholder={`Search by ${nouns.row}, value, person, reason or date`}
                spellCheck={false}
                value={search}
                onChange={(event) => setSearch(event.target.value)}
              />
              {exporter}
            </Row>
            {total > 0 ? (
              <Table
                columns={[
                  "When",
                  "What",
                  capitalised(nouns.row),
                  "Column",
                  "Before",
                  "After",
                  "By",
                ]}
              >
                {events.map((event, place) => (
                  <EventRow
                    key={total - place}
                    event={event}
                    onExplain={isInTeam ? () => setExplained(event) : undefined}
                  />
                ))}
              </Table>
            ) : (
              <Quiet>Nothing matches this search.</Quiet>
            )}
            {total > events.length && (
              <Button onPress={() => setLimit(limit + 5 * AT_ONCE)}>
                {showMore(total - events.length, "event")}
              </Button>
            )}
            {explained && (
              <WhoAndWhy
                row={rowOf(explained)}
                label={explained.label}
                column={explained.column}
                onClose={() => setExplained(null)}
              />
            )}
          </Page>
        )
      }
    </Loaded>
  );
}

/** Only a team has `onExplain`. */
function EventRow({ event, onExplain }: { event: Event; onExplain?: () => void }) {
  return (
    <tr>
      <td title={exactTime(event.at)}>
        <Quiet>{shortTime(event.at)}</Quiet>
      </td>
      <td>
        <StateMark state={event.state} word={onExplain ? wordInTeam(event) : wordOf(event)} />
      </td>
      <td title={event.group}>
        <strong>
          <Plain text={event.label} />
        </strong>
      </td>
      <td>
        {onExplain ? (
          <Link onPress={onExplain}>
            <ColumnName name={event.column} />
          </Link>
        ) : (
          <ColumnName name={event.column} />
        )}
      </td>
      <td data-fills>
        <CellText value={event.before} />
      </td>
      <td data-fills>
        {event.kind === "append" && "Adds "}
        <CellText value={event.after} />
        {event.reason && (
          <p title={event.reason}>
            <Quiet>
              <Plain text={`“${event.reason}”`} />
            </Quiet>
          </p>
        )}
      </td>
      <td>
        <Plain text={event.by} />
        {computerOf(event) && (
          <p>
            <Quiet>
              <Plain text={computerOf(event)} />
            </Quiet>
          </p>
        )}
      </td>
    </tr>
  );
}
