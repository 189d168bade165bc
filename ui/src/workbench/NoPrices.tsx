import { ChartLine } from "lucide-react";
import { backend } from "../backend";
import { useAction } from "../backend/useAction";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Row } from "../ui/Form";
import { ProblemNotice } from "../ui/Notice";

export function NoPrices() {
  const navigate = useNavigate();
  const sample = useAction(backend.addSamplePrices);
  return (
    <Empty
      icon={ChartLine}
      title="No prices yet"
      text="A backtest needs daily prices. Import your own, or try things out on a synthetic sample of made-up stocks."
    >
      <Row>
        <Button look="primary" onPress={() => navigate({ screen: "prices" })}>
          Import prices
        </Button>
        <Button disabled={sample.running} onPress={sample.run}>
          Use the synthetic sample
        </Button>
      </Row>
      {sample.problem && <ProblemNotice problem={sample.problem} onDismiss={sample.dismiss} />}
    </Empty>
  );
}
