import { Send } from "lucide-react";
import type { Finalists } from "../backend";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { unsent } from "./unsent";

/** BRAIN's dataset of prices and volumes. */
const PRICES = "pv1";

/** Opens the form for a live run with these local candidates, or with all that run's survivors. */
export function TryOnBrain({ small, ...finalists }: Finalists & { small?: boolean }) {
  const navigate = useNavigate();
  const open = () => {
    unsent.set("finalists", finalists);
    if (!unsent.get("dataset")) unsent.set("dataset", PRICES);
    navigate({ screen: "new-live" });
  };
  return (
    <Button small={small} icon={Send} onPress={open}>
      Try on BRAIN
    </Button>
  );
}
