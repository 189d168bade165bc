import "./theme.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { editsQuery, keepFresh, queryClient } from "./backend/queries";
import { App } from "./shell/App";
import { Boundary } from "./shell/Broken";
import { loadTheme } from "./shell/theme";
import { Announcer } from "./ui/announce";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

// The benchmark times from here to "usable-list".
performance.mark("first-call");
keepFresh();
// They travel while the rest of the window is drawn.
void queryClient.prefetchQuery(editsQuery);

// The theme comes first, so that a dark window never flashes white.
loadTheme().finally(() =>
  createRoot(root).render(
    <StrictMode>
      <Boundary>
        <QueryClientProvider client={queryClient}>
          <Announcer>
            <App />
          </Announcer>
        </QueryClientProvider>
      </Boundary>
    </StrictMode>,
  ),
);
