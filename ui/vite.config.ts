import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react()],
  clearScreen: false,
  server: {
    port: 1420,
    strictPort: true,
    fs: { allow: [".", "../docs", "../icons", "../src-tauri"] },
  },
  build: {
    // The content security policy allows no `data:` address, so assets stay files.
    assetsInlineLimit: 0,
    // In kB. The script is compiled into the app, and never crosses a network.
    chunkSizeWarningLimit: 800,
  },
  test: {
    // Starting a worker and loading the page's modules cost more than the tests do.
    isolate: false,
    maxWorkers: 1,
    // Only the tests of components pay for a simulated browser.
    projects: [
      { extends: true, test: { name: "logic", include: ["src/**/*.test.ts"] } },
      {
        extends: true,
        test: {
          name: "components",
          include: ["src/**/*.test.tsx"],
          environment: "jsdom",
          setupFiles: ["src/testing/setup.ts"],
          // These limits only end a test that hangs, so they allow for a busy machine.
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
