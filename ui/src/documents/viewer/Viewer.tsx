// Lets any screen open one of a row's documents.

import { createContext, type ReactNode, use, useState } from "react";
import { type Opened, ViewerDialog } from "./ViewerDialog";

const Context = createContext<(opened: Opened) => void>(() => {});

export const useViewer = () => use(Context);

export function ViewerProvider({ children }: { children: ReactNode }) {
  const [opened, open] = useState<Opened | null>(null);
  return (
    <Context value={open}>
      {children}
      {opened && <ViewerDialog {...opened} onClose={() => open(null)} />}
    </Context>
  );
}
