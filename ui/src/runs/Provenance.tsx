import type { CandidateDetail } from "../backend";
import { useNavigate } from "../shell/routes";
import { Fact, Quiet } from "../ui/Facts";
import { Link } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { ratio } from "../workbench/words";
import { basisName } from "./looks";
import { originInWords } from "./Recognised";

type Props = Pick<CandidateDetail, "basis" | "reused_from" | "local_origin">;

/** Facts on where a candidate and its result came from. */
export function Provenance({ basis, reused_from, local_origin: local }: Props) {
  const navigate = useNavigate();
  return (
    <>
      {basis && (
        <Fact label="Tested on">
          <Plain text={basisName(basis)} />
        </Fact>
      )}
      {reused_from && (
        <Fact label="Reused from">
          <Plain text={originInWords(reused_from)} />
        </Fact>
      )}
      {local && (
        <Fact label="Chosen locally">
          <Link onPress={() => navigate({ screen: "run", id: local.run_id })}>
            Candidate {local.number} of its local run
          </Link>
          <Plain text={` had a Sharpe of ${ratio(local.sharpe)} on ${basisName(local.basis)}`} />
          {local.ancestors.map((expression, i) => (
            <p key={i}>
              <Quiet>derived from </Quiet>
              <code>
                <Plain text={expression} />
              </code>
            </p>
          ))}
        </Fact>
      )}
    </>
  );
}
