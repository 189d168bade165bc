import { backend } from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { count } from "../ui/format";

export function Starters() {
  const errand = useOutcome();
  const add = () =>
    errand.run(async () => ({
      tone: "good",
      title: `Added ${count((await backend.addStarterCards()).length, "draft")}`,
    }));
  return (
    <>
      <Button disabled={errand.running} onPress={add}>
        Add the starter cards
      </Button>
      {errand.notice}
    </>
  );
}
