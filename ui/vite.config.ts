import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  clearScreen: false,
  server: { port: 1420, strictPort: true, fs: { allow: [".", "../icons", "../src-tauri"] } },
  build: {
    // The content security policy allows no `data:` address, so assets stay files.
    assetsInlineLimit: 0,
    // In kB. The script is compiled into the app, and never crosses a network.
    chunkSizeWarningLimit: 800,
  },
});
