import { useQuery } from "@tanstack/react-query";
import { Building2 } from "lucide-react";
import { backend } from "../backend";
import { useNavigate } from "../shell/routes";
import { FromDatabase } from "../sync/FromDatabase";
import { reviewsQuery, useIsInTeam } from "../team/queries";
import { Empty } from "../ui/Empty";
import { count } from "../ui/format";
import { Choice, Panes } from "../ui/Panes";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { ProviderPane } from "./ProviderPane";
import { ReviewersLine } from "./Reviewers";

export function ProvidersScreen({ chosen }: { chosen?: string }) {
  const navigate = useNavigate();
  const providers = useQuery({ queryKey: ["providers"], queryFn: backend.providers });
  const reviews = useQuery({ ...reviewsQuery, enabled: useIsInTeam() });
  const reviewsOf = (name: string) =>
    reviews.isEnabled ? reviews.data?.filter(({ group }) => group === name) : undefined;
  return (
    <Screen title="Providers" about="The companies whose funds are in your database">
      <FromDatabase query={providers} what="the funds" nothingYet="No providers yet">
        {(providers) => {
          const current = providers.find(({ name }) => name === chosen) ?? providers[0];
          if (!current)
            return (
              <Empty
                icon={Building2}
                title="No providers"
                text="The database holds no funds yet."
              />
            );
          const list = providers.map(({ name, last_review, complete, open_edits }) => (
            <Choice
              key={name}
              current={name === current.name}
              onPress={() => navigate({ screen: "providers", provider: name })}
            >
              <strong>
                <Plain text={name || "No provider"} />
              </strong>
              <small data-open>{open_edits > 0 && count(open_edits, "open edit")}</small>
              <small>
                {last_review ? `Reviewed ${last_review.slice(0, 10)}` : "Never reviewed"}
              </small>
              <small>{complete}% complete</small>
              <ReviewersLine reviews={reviewsOf(name)} />
            </Choice>
          ));
          return (
            <Panes label="Providers" list={list}>
              <ProviderPane
                key={current.name}
                provider={current}
                reviews={reviewsOf(current.name)}
              />
            </Panes>
          );
        }}
      </FromDatabase>
    </Screen>
  );
}
