// The live region through which screen readers hear of decisions, arrivals and syncs.

import { createContext, type ReactNode, use, useReducer } from "react";

const Announce = createContext<(message: string) => void>(() => {});

export const useAnnounce = () => use(Announce);

export function Announcer({ children }: { children: ReactNode }) {
  const [last, announce] = useReducer(
    ({ serial }, message: string) => ({ serial: serial + 1, message }),
    { serial: 0, message: "" },
  );
  return (
    <Announce value={announce}>
      {children}
      <div className="visually-hidden" role="status">
        {/* A new element each time, or the same words twice would be read once. */}
        <span key={last.serial}>{last.message}</span>
      </div>
    </Announce>
  );
}
