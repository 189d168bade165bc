// The name recorded with decisions: asked for at the first one, then remembered in the settings.

import { useMutation } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useState } from "react";
import { backend, problemOf } from "../backend";
import { queryClient, statusQuery } from "../backend/queries";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ProblemNotice } from "../ui/Notice";

type Reviewer = {
  /** Runs `act` now if the name is known, and otherwise once it has been given. */
  withName: (act: () => void) => void;
  rename: () => void;
};

const Context = createContext<Reviewer>({ withName: () => {}, rename: () => {} });

export const useReviewer = () => use(Context);

export function ReviewerProvider({ name, children }: { name: string | null; children: ReactNode }) {
  const [asking, setAsking] = useState<{ next?: () => void } | null>(null);
  const reviewer: Reviewer = {
    withName: (act) => (name ? act() : setAsking({ next: act })),
    rename: () => setAsking({}),
  };
  function close(saved: boolean) {
    setAsking(null);
    if (saved) asking?.next?.();
  }
  return (
    <Context value={reviewer}>
      {children}
      {asking && <NameDialog current={name} onClose={close} />}
    </Context>
  );
}

function NameDialog(props: { current: string | null; onClose: (saved: boolean) => void }) {
  const { current, onClose } = props;
  const [name, setName] = useState(current ?? "");
  const save = useMutation({
    mutationFn: backend.rememberReviewer,
    onSuccess: async () => {
      await queryClient.invalidateQueries(statusQuery);
      onClose(true);
    },
  });
  return (
    <Dialog
      title="Who is reviewing?"
      onSubmit={() => save.mutate(name.trim())}
      onClose={() => onClose(false)}
      buttons={
        <>
          <Button onPress={() => onClose(false)}>Cancel</Button>
          <Button look="primary" type="submit" disabled={name.trim() === "" || save.isPending}>
            {current ? "Save" : "Continue"}
          </Button>
        </>
      }
    >
      <p>Your name is recorded with each decision. This computer remembers it.</p>
      <label>
        Your name
        <input
          type="text"
          value={name}
          spellCheck={false}
          onChange={(event) => setName(event.target.value)}
          onKeyDown={(event) => event.repeat && name === "" && event.preventDefault()}
        />
      </label>
      {save.isError && <ProblemNotice problem={problemOf(save.error)} />}
    </Dialog>
  );
}
