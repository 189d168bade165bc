import { useQuery } from "@tanstack/react-query";
import { backend, type TextSize } from "../backend";
import { useAction } from "../backend/useAction";
import { keyLabel } from "../keys/shortcuts";
import { useShortcuts } from "../keys/useShortcuts";
import { Select } from "../ui/Form";
import { ProblemNotice } from "../ui/Notice";
import { Offer } from "../ui/Page";

const SIZES: [TextSize, string][] = [
  ["normal", "Normal"],
  ["large", "Large"],
  ["largest", "Largest"],
];

export const useTextSize = () =>
  useQuery({ queryKey: ["switches", "text-size"], queryFn: backend.textSize, staleTime: Infinity })
    .data ?? "normal";

export function TextSizeOffer() {
  const size = useTextSize();
  const choose = useAction(backend.setTextSize);
  return (
    <>
      <Offer
        title="Text size"
        text={`You can also press ${keyLabel("largerText")} or ${keyLabel("smallerText")} on any screen.`}
      >
        <Select label="Text size" hidesLabel value={size} options={SIZES} onChange={choose.run} />
      </Offer>
      {choose.problem && <ProblemNotice problem={choose.problem} />}
    </>
  );
}

async function step(by: 1 | -1) {
  const current = await backend.textSize();
  const [next] = SIZES[SIZES.findIndex(([size]) => size === current) + by] ?? [];
  if (next) await backend.setTextSize(next);
}

export const useTextSizeKeys = () =>
  useShortcuts({ largerText: () => step(1), smallerText: () => step(-1) });
