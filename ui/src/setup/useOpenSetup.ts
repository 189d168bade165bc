import { backend } from "../backend";
import { queryClient } from "../backend/queries";
import { useNavigate } from "../shell/routes";
import { stepQuery } from "./steps";

/** Starts the setup again from its first step. */
export function useOpenSetup() {
  const navigate = useNavigate();
  return async () => {
    await backend.setSetupStep("start");
    queryClient.setQueryData(stepQuery.queryKey, "start");
    navigate({ screen: "setup" });
  };
}
