import { Check, Copy } from "lucide-react";
import { useAction } from "../backend/useAction";
import { Button } from "./Button";

export function CopyButton({ text }: { text: string }) {
  const copy = useAction(() => navigator.clipboard.writeText(text));
  return (
    <Button small icon={copy.done ? Check : Copy} onPress={copy.run}>
      {copy.done ? "Copied" : copy.problem ? "Select it to copy" : "Copy"}
    </Button>
  );
}
