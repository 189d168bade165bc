import type { Added, LimitKey, SkippedEntry } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import { count, number } from "../ui/format";

const MOST_NAMED = 8;

const LIMITS: Record<LimitKey, string> = {
  maximum_distinct_candidates: "candidates",
  maximum_generations: "generations",
  structural_repairs_per_candidate: "repairs of one candidate",
  children_per_parent_per_generation: "children of one candidate",
};

/** What became of a list, with the entries that will not be simulated named. */
export function added({ added, invalid, left_out, limits, skipped, reused }: Added): Outcome {
  const leftOut = skipped.filter(({ repeats }) => !repeats);
  const repeated = skipped.filter(({ repeats }) => repeats);
  const limit = (Object.keys(limits) as LimitKey[]).map((key) => LIMITS[key]);
  const sentences = [
    invalid > 0 && `${number(invalid)} of them ${invalid === 1 ? "is" : "are"} invalid.`,
    reused > 0 &&
      `${number(reused)} took ${reused === 1 ? "its earlier result" : "their earlier results"}.`,
    left_out > 0 &&
      `The limit on ${limit.join(" and ")} left out ${named(leftOut, (one) => `${one.place} \`${one.expression.slice(0, 80)}\``)}.`,
    repeated.length > 0 &&
      `Repeats are tested only once: ${named(repeated, (one) => `${one.place} repeats ${one.repeats}`)}.`,
  ];
  return {
    tone: left_out + invalid > 0 ? "warn" : "good",
    title: `Added ${count(added, "candidate")}`,
    detail: sentences.filter(Boolean).join(" "),
  };
}

function named(entries: SkippedEntry[], words: (entry: SkippedEntry) => string): string {
  const rest = entries.length - MOST_NAMED;
  const first = entries.slice(0, MOST_NAMED).map(words).join(", ");
  return rest > 0 ? `${first} and ${number(rest)} more` : first;
}
