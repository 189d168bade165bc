import { useState } from "react";
import type { CandidateGroup, CandidateId, RunSummary } from "../../backend";
import { useNavigate } from "../../shell/routes";
import { Fields, Select, Stack, Text } from "../../ui/Form";
import { Link, Section } from "../../ui/Page";
import { useSettled } from "../../ui/useSettled";
import { CandidateTable } from "./CandidateTable";

const AT_FIRST = 15;

const GROUPS: [CandidateGroup, string][] = [
  ["all", "All"],
  ["survivors", "Survivors"],
  ["unfinished", "Unfinished"],
  ["archived", "Archived"],
  ["invalid", "Invalid"],
  ["failed", "Failed"],
];

type Props = { run: RunSummary; onOpen: (id: CandidateId) => void };

/** The table of every candidate, with filters once they do not all fit. */
export function AllCandidates({ run, onOpen }: Props) {
  const navigate = useNavigate();
  const [group, setGroup] = useState<CandidateGroup>("all");
  const [text, setText] = useState("");
  const settled = useSettled(text);
  return (
    <Section
      title="Candidates"
      tools={
        <Link onPress={() => navigate({ screen: "library", run: run.run_id })}>
          Search them in the Library
        </Link>
      }
    >
      <Stack>
        {run.distinct_candidates > AT_FIRST && (
          <Fields>
            <Text label="Find an expression" value={text} onChange={setText} />
            <Select label="Show" options={GROUPS} value={group} onChange={setGroup} />
          </Fields>
        )}
        <div>
          <CandidateTable
            run={run.run_id}
            group={group}
            text={settled}
            order={{ by: "number", descending: false }}
            atFirst={AT_FIRST}
            none={
              run.distinct_candidates === 0
                ? "This run has no candidates yet."
                : "No candidate matches."
            }
            onOpen={onOpen}
          />
        </div>
      </Stack>
    </Section>
  );
}
