import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Brief } from "../backend";
import { modelQuery } from "../connections/ModelSection";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { Notice } from "../ui/Notice";

/** False only once it is known that no model is set up. */
export const useHasModel = () => useQuery(modelQuery).data?.model !== null;

/** What would be sent, and where. */
export function BriefView({ brief }: { brief: Brief }) {
  const navigate = useNavigate();
  const setup = useQuery(modelQuery).data;
  const [isOpen, setOpen] = useState(brief.is_first);
  if (setup && !setup.model) {
    const fix = (
      <Button small onPress={() => navigate({ screen: "connections" })}>
        Open Connections
      </Button>
    );
    return <Notice tone="warn" title="No AI model has been set up yet." action={fix} />;
  }
  return (
    <>
      <Notice
        tone="quiet"
        title={
          setup
            ? `This request goes to ${setup.model} at ${setup.endpoint}`
            : "This request goes to the model"
        }
        detail={brief.summary}
        action={
          <Button small aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
            {isOpen ? "Hide the text" : "Show the text"}
          </Button>
        }
      />
      {isOpen && <Code label="What is sent" text={`${brief.system}\n\n${brief.user}`} />}
    </>
  );
}
