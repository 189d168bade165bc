import { Check, X } from "lucide-react";
import { useState } from "react";
import type { TourStep } from "../backend";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import styles from "./SampleBar.module.css";
import { nextStep, ORDER, STEPS } from "./steps";

type Props = { done: TourStep[]; onGuide: () => void; onSetUp: () => void; onHide: () => void };

/** A step that is ticked stays the current one, so the person can look at what they have done. */
export function Checklist({ done, onGuide, onSetUp, onHide }: Props) {
  const navigate = useNavigate();
  const [current, setCurrent] = useState<TourStep>();
  const next = nextStep(done, current);
  const isAtWork = current !== undefined && !done.includes(current);

  function go(step: TourStep) {
    setCurrent(step);
    navigate(STEPS[step].route);
  }

  function words() {
    if (isAtWork) return STEPS[current].text;
    if (!next) return "That is the whole tour. Look around some more, or set up your own data.";
    if (current) return `Done. ${STEPS[current].after}`;
    return done.length > 0
      ? `You have done ${done.length} of the tour’s ${ORDER.length} steps.`
      : "*This is sample data, so you can try anything.* These steps show what Alpha Desk does, in about five minutes.";
  }

  return (
    <>
      <div className={styles.line}>
        <ol className={styles.steps} aria-label="Steps of the tour">
          {ORDER.map((step, i) => (
            <li key={step}>
              <button
                type="button"
                title={STEPS[step].name}
                aria-current={step === current ? "step" : undefined}
                data-done={done.includes(step) || undefined}
                onClick={() => go(step)}
              >
                <span className={styles.number}>
                  {done.includes(step) ? <Check size={11} strokeWidth={3.5} /> : i + 1}
                </span>{" "}
                <span className={styles.name}>{STEPS[step].name}</span>
                {done.includes(step) && <span className="visually-hidden">, done</span>}
              </button>
            </li>
          ))}
        </ol>
        <button
          type="button"
          className={styles.hide}
          title="Hide the tour. Tour, in the sidebar, brings it back"
          aria-label="Hide the tour"
          onClick={onHide}
        >
          <X size={14} />
        </button>
      </div>
      <div className={styles.line}>
        <p aria-live="polite">
          {words()
            .split("*")
            .map((part, i) => (i % 2 ? <strong key={i}>{part}</strong> : part))}
        </p>
        <Button small look="quiet" onPress={onGuide}>
          Read the guide
        </Button>
        {/* One button throughout, so that it keeps the keyboard's focus. */}
        <Button
          small
          look={isAtWork ? "plain" : "primary"}
          onPress={() => (next ? go(next) : onSetUp())}
        >
          {!next
            ? "Open the setup"
            : isAtWork
              ? "Skip this step"
              : current || done.length > 0
                ? "Next step"
                : "Start the tour"}
        </Button>
      </div>
    </>
  );
}
