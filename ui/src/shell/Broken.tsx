import { OctagonAlert } from "lucide-react";
import { Component, type ReactNode, useEffect, useState } from "react";
import { backend, type Problem, problemOf } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Row } from "../ui/Form";
import { ProblemNotice } from "../ui/Notice";
import styles from "./App.module.css";

/** Fills the window when the settings or the ledger cannot be read. */
export function Broken({ problem, onRetry }: { problem: Problem; onRetry: () => void }) {
  const [file, setFile] = useState<string>();
  const reset = useAction(backend.resetInvalidSetting);
  useEffect(
    () =>
      void backend.places().then(
        (places) => setFile(places.settings_file),
        () => {},
      ),
    [],
  );
  return (
    <main className={styles.alone}>
      <h1 className="visually-hidden">Alpha Desk</h1>
      <Empty
        icon={OctagonAlert}
        tone="bad"
        title="Alpha Desk cannot go on"
        text="Your files have been left as they are."
      >
        <ProblemNotice problem={problem} />
        {reset.problem && <ProblemNotice problem={reset.problem} onDismiss={reset.dismiss} />}
        {file && (
          <p>
            The settings are in <code>{file}</code>
          </p>
        )}
        <Row>
          {problem.code === "invalid_setting" && (
            <Button disabled={reset.running} onPress={reset.run}>
              Use that setting’s default
            </Button>
          )}
          <Button look="primary" onPress={onRetry}>
            Try again
          </Button>
        </Row>
      </Empty>
    </main>
  );
}

/** Shows a fault in drawing, where React would leave a blank window. */
export class Boundary extends Component<{ children: ReactNode }, { problem: Problem | null }> {
  state: { problem: Problem | null } = { problem: null };

  static getDerivedStateFromError = (error: unknown) => ({ problem: problemOf(error) });

  render() {
    const { problem } = this.state;
    if (!problem) return this.props.children;
    return <Broken problem={problem} onRetry={() => this.setState({ problem: null })} />;
  }
}
