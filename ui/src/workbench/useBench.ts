// What is on the bench. It is kept while the person visits another screen.

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";
import { backend, type ExpressionFinding, type TrialId, type TrialRow } from "../backend";
import { useAction } from "../backend/useAction";
import { COLOURS } from "../charts/LineChart";
import { useAnnounce } from "../ui/announce";
import { type Kept, useKept } from "../ui/useKept";
import { useSettled } from "../ui/useSettled";
import { findingsQuery, newTicket, reportQuery } from "./queries";
import { ratio, USUAL_SETTINGS } from "./words";

export const kept: Kept = new Map();

const NO_FINDINGS: ExpressionFinding[] = [];

export type Bench = ReturnType<typeof useBench>;

/** Each keeps its colour while others come and go. Colour 0 is for the try that is shown. */
export type Overlay = { trial: TrialId; colour: number };

/** The text and the settings carry over from one price set to another; the results do not. */
export function useBench(prices: string) {
  const [client, announce] = [useQueryClient(), useAnnounce()];
  const [text, setText] = useKept(kept, "text", "");
  const [settings, setSettings] = useKept(kept, "settings", USUAL_SETTINGS);
  const [shown, show] = useKept<TrialId | null>(kept, `shown on ${prices}`, null);
  const [overlays, setOverlays] = useKept<Overlay[]>(kept, `overlays on ${prices}`, []);

  const checkedText = useSettled(text);
  const check = useQuery(findingsQuery(prices, checkedText, settings));

  const ticket = useRef("");
  const cancelling = useAction(() => backend.cancelBacktest(ticket.current));
  const backtest = useAction(async (expression: string) => {
    ticket.current = newTicket();
    cancelling.dismiss();
    const outcome = await backend.backtest(ticket.current, prices, expression, settings);
    if (outcome.kind === "done") {
      const { trial, backtest } = outcome.report;
      client.setQueryData(reportQuery(trial.id).queryKey, outcome.report);
      show(trial.id);
      announce(`The backtest is done. Its Sharpe is ${ratio(backtest.metrics.sharpe)}`);
    } else {
      announce(`It was not run: ${outcome.findings[0]?.message}`);
    }
    return { outcome, settings };
  });

  // Only running it can find some faults, such as a period with no days in it.
  const { outcome, settings: ranWith } = backtest.result ?? {};
  const isRefused = outcome?.kind === "refused" && backtest.input === text && ranWith === settings;
  const freeColour = Array.from({ length: COLOURS - 1 }, (_, i) => i + 1).find((colour) =>
    overlays.every((overlay) => overlay.colour !== colour),
  );

  return {
    text,
    setText,
    settings,
    setSettings,
    findings: isRefused ? outcome.findings : (check.data ?? NO_FINDINGS),
    isChecked: isRefused || (checkedText === text && check.isSuccess && !check.isPlaceholderData),
    backtest,
    cancelling,
    run(expression = text) {
      if (backtest.running || expression.trim() === "") return;
      setText(expression);
      backtest.run(expression);
    },
    shown,
    open(trial: TrialRow) {
      setText(trial.expression);
      setSettings(trial.settings);
      show(trial.id);
    },
    overlays,
    canOverlay: freeColour !== undefined,
    overlay(trial: TrialId, isOn: boolean) {
      const others = overlays.filter((overlay) => overlay.trial !== trial);
      setOverlays(isOn && freeColour ? [...others, { trial, colour: freeColour }] : others);
    },
    clearOverlays: () => setOverlays([]),
  };
}
