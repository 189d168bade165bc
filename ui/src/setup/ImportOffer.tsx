import { useState } from "react";
import { backend, type Shared } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Offer, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { useWhileShown } from "../ui/useWhileShown";
import { AutoApproval } from "./AutoApproval";

export function ImportOffer({ onDone }: { onDone?: () => void }) {
  const offer = useAction(backend.offerSettings);
  return (
    <>
      <Offer
        title="Use a colleague’s settings"
        text="Choose a file that they exported, or the Python tool’s .env file."
      >
        <Button disabled={offer.running} onPress={offer.run}>
          Choose a settings file…
        </Button>
      </Offer>
      {offer.problem && <ProblemNotice problem={offer.problem} onDismiss={offer.dismiss} />}
      {offer.result && <Preview shared={offer.result} onClose={offer.dismiss} onDone={onDone} />}
    </>
  );
}

type PreviewProps = { shared: Shared; onClose: () => void; onDone?: () => void };

function Preview({ shared: { settings, left_out, auto_approval }, onClose, onDone }: PreviewProps) {
  const [isAuto, setAuto] = useState(false);
  const close = useWhileShown(onClose);
  const take = useAction(async () => {
    await backend.chooseOrigin({ offered: { auto_approval: isAuto } });
    close();
    onDone?.();
  });
  const programs = settings.filter((setting) => setting.runs_a_program && setting.value !== "");
  return (
    <Dialog
      wide
      title="Use these settings?"
      onSubmit={take.run}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button look="primary" type="submit" disabled={take.running}>
            Use them
          </Button>
        </>
      }
    >
      {programs.length > 0 && (
        <Notice
          tone="warn"
          title="This file chooses programs that will run under your name. Use it only if you trust whoever sent it."
          detail={programs.map(({ value }) => `\`${value}\``).join("\n")}
        />
      )}
      {auto_approval && (
        <>
          <Notice
            tone="warn"
            title="This file would let assistants’ proposals be approved with no review."
            detail="That setting is taken only if you tick the box."
          />
          <AutoApproval value={isAuto} onChange={setAuto} />
        </>
      )}
      <Table prose columns={["Setting", "Value"]}>
        {settings.map(({ name, value }) => (
          <tr key={name}>
            <td>
              <code>{name}</code>
            </td>
            <td data-wraps>
              <Plain text={value} />
            </td>
          </tr>
        ))}
      </Table>
      {left_out.length > 0 && (
        <p>
          These are left out, because they are personal or unknown:{" "}
          <Plain text={left_out.join(", ")} />
        </p>
      )}
      {take.problem && <ProblemNotice problem={take.problem} />}
    </Dialog>
  );
}
