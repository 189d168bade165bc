import { FileInput } from "lucide-react";
import { backend, type FillScope } from "../backend";
import { useAction } from "../backend/useAction";
import { useReviewer } from "../reviewer/Reviewer";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Notice, ProblemNotice } from "../ui/Notice";
import { filledReport } from "./reports";

/** Filling empty cells from documents: the button for it, and a notice of how it went. */
export function useFilling(group: string, noun: string, scope: FillScope) {
  const { run, running, result, problem, dismiss } = useAction(() =>
    backend.fillFromDocuments(scope),
  );
  const { withName } = useReviewer();
  const navigate = useNavigate();
  const button = (
    <Button
      small
      icon={FileInput}
      disabled={running}
      title="Propose a value for each empty cell that the stored documents give"
      onPress={() => withName(run)}
    >
      {running ? "Reading the documents…" : "Fill from documents"}
    </Button>
  );
  const review = (
    <Button small onPress={() => navigate({ screen: "review", view: "proposed", group })}>
      Review them
    </Button>
  );
  const notice = problem ? (
    <ProblemNotice problem={problem} onDismiss={dismiss} />
  ) : (
    result && (
      <div role="status">
        <Notice
          {...filledReport(result, noun)}
          action={result.edits > 0 && review}
          onDismiss={dismiss}
        />
      </div>
    )
  );
  return { button, notice };
}
