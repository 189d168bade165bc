import type { PriceChoices, PriceObstacle } from "../backend";
import { Button } from "../ui/Button";
import { Notice, ProblemNotice } from "../ui/Notice";
import { longDay } from "./words";

type Props = { obstacle: PriceObstacle; onChoose: (choices: Partial<PriceChoices>) => void };

/** What stands in an import's way: a question that a button answers, or a fault. */
export function Obstacle({ obstacle: { problem, question }, onChoose }: Props) {
  if (question === null) return <ProblemNotice problem={problem} />;
  const [title, answers]: [string, [string, Partial<PriceChoices>][]] =
    question.about === "dates"
      ? [
          `Which day is ${question.cell}?`,
          question.readings.map(([dates, date]) => [longDay(date), { dates }]),
        ]
      : [
          `Which is the decimal sign in ${question.cell}?`,
          [
            ["The point, as in 1,234.5", { decimal: "point" }],
            ["The comma, as in 1.234,5", { decimal: "comma" }],
          ],
        ];
  return (
    <div role="alert">
      <Notice
        tone="accent"
        title={title}
        detail={`It is in ${question.place}, and the rest of that file does not show which is meant.`}
        action={answers.map(([label, answer]) => (
          <Button key={label} small onPress={() => onChoose(answer)}>
            {label}
          </Button>
        ))}
      />
    </div>
  );
}
