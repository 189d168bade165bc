import type { HealthFilter, HealthPage } from "../backend";
import { number } from "../ui/format";
import { Choice, Group } from "../ui/Panes";
import { Plain } from "../ui/Plain";
import { useNouns } from "../ui/useNouns";
import { KINDS } from "./kinds";

const MOST_GROUPS = 200;

type Props = { page: HealthPage; filter: HealthFilter; onFilter: (filter: HealthFilter) => void };

/** The findings counted by kind and by group. A choice in one list narrows the other. */
export function Counts({ page: { by_code, by_group }, filter, onFilter }: Props) {
  const nouns = useNouns();
  const line = (label: string, findings: number, change: Partial<HealthFilter>) => {
    const next = { ...filter, ...change };
    return (
      <Choice
        key={JSON.stringify(change)}
        current={next.code === filter.code && next.group === filter.group}
        onPress={() => onFilter(next)}
      >
        <span title={label}>
          <Plain text={label} />
        </span>
        <small>{number(findings)}</small>
      </Choice>
    );
  };
  return (
    <>
      <Group title="By kind">
        {line("All kinds", sum(by_code), { code: null })}
        {by_code.map(([code, findings]) => line(KINDS[code][0], findings, { code }))}
      </Group>
      <Group title={`By ${nouns.group}`}>
        {line(`All ${nouns.group}s`, sum(by_group), { group: null })}
        {by_group
          .slice(0, MOST_GROUPS)
          .map(([group, findings]) => line(group || "(blank)", findings, { group }))}
      </Group>
    </>
  );
}

const sum = (counts: [string, number][]) => counts.reduce((all, [, more]) => all + more, 0);
