import { ExternalLink } from "lucide-react";
import { type Account, backend } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Checkups } from "../ui/Checkups";
import { Fact, Facts, Quiet } from "../ui/Facts";
import { Fields, Form, Row, Stack, Text, Tick } from "../ui/Form";
import { number, shortTime, timeLeft } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Loaded, Offer, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Time } from "../ui/Time";
import { useFields } from "../ui/useFields";
import { type Step, useAccount } from "./useAccount";

export function BrainSection() {
  const { account, step } = useAccount();
  return (
    <Section title="WorldQuant BRAIN">
      <Stack>
        <Loaded inline query={account} what="the account">
          {(account) => <AccountState account={account} step={step} />}
        </Loaded>
        {account.isError && <SignIn step={step} />}
        {step.problem && <ProblemNotice problem={step.problem} onDismiss={step.dismiss} />}
      </Stack>
    </Section>
  );
}

function AccountState({ account, step }: { account: Account; step: Step }) {
  const { session, from_file, renews_as } = account;
  if (session.state === "signed_in") return <SignedIn {...session} account={account} step={step} />;
  if (session.state === "identity_check") return <IdentityCheck link={session.link} step={step} />;
  if (from_file) {
    return (
      <Notice
        tone="warn"
        title="The session in your cookie file has ended"
        detail="The line `ALPHA_LAB_BRAIN_SESSION_FILE` in your settings file names that cookie file. Save new cookies in it, or remove the line to sign in here."
      />
    );
  }
  return (
    <>
      {session.state === "expired" && (
        <Notice
          tone={renews_as ? "quiet" : "warn"}
          title="Your session has ended"
          detail={
            renews_as
              ? `Alpha Desk will sign in again as ${renews_as} when it needs to.`
              : "Paused runs will resume as soon as you sign in."
          }
          action={
            <Button small onPress={() => step.run("sign_out")}>
              Sign out
            </Button>
          }
        />
      )}
      <SignIn step={step} />
    </>
  );
}

function SignIn({ step }: { step: Step }) {
  const [form, field] = useFields({ email: "", password: "", keep: false });
  return (
    <Form onSubmit={() => step.run({ sign_in: form })}>
      <Fields>
        <Text label="Email" autoComplete="username" {...field("email")} />
        <Text
          label="Password"
          type="password"
          autoComplete="current-password"
          {...field("password")}
        />
      </Fields>
      <Tick
        label="Keep me signed in, by saving the password in this computer’s keychain"
        {...field("keep")}
      />
      <Row>
        <Button
          look="primary"
          type="submit"
          disabled={step.running || !form.email || !form.password}
        >
          Sign in
        </Button>
        <Button disabled={step.running} onPress={() => step.run("import_cookies")}>
          Import a cookie file…
        </Button>
      </Row>
    </Form>
  );
}

function IdentityCheck({ link, step }: { link: string; step: Step }) {
  const open = useAction(() => backend.openSource(link));
  const isUnfinished = step.done && step.input === "continue";
  return (
    <>
      <Notice
        tone={isUnfinished ? "warn" : "accent"}
        title={
          isUnfinished
            ? "BRAIN says that the check is not finished yet"
            : "BRAIN wants to check who you are"
        }
        detail={`Do the check in your browser, then continue here.\n\`${link}\``}
      />
      <Row>
        <Button icon={ExternalLink} onPress={open.run}>
          Open the check
        </Button>
        <Button look="primary" disabled={step.running} onPress={() => step.run("continue")}>
          Continue
        </Button>
        <Button look="quiet" disabled={step.running} onPress={() => step.run("sign_out")}>
          Start again
        </Button>
      </Row>
      {open.problem && <ProblemNotice problem={open.problem} />}
    </>
  );
}

type SignedInProps = { user: string; expires_at: string | null; account: Account; step: Step };

function SignedIn({
  user,
  expires_at,
  account: { quota, renews_as, from_file },
  step,
}: SignedInProps) {
  const test = useAction(backend.testBrain);
  return (
    <div>
      <Offer
        title={<Plain text={`Signed in as ${user}`} />}
        text="Testing the connection changes nothing, and spends no quota."
      >
        <Button disabled={test.running} onPress={test.run}>
          {test.running ? "Testing…" : "Test BRAIN"}
        </Button>
        {!from_file && (
          <Button disabled={step.running} onPress={() => step.run("sign_out")}>
            Sign out
          </Button>
        )}
      </Offer>
      <Facts>
        <Fact label="Time left">
          {expires_at ? <Time at={expires_at} as={timeLeft} /> : "Not known"}
          <Quiet>
            {renews_as
              ? `, and then Alpha Desk signs in again as ${renews_as}`
              : ", and then runs pause until you sign in"}
          </Quiet>
        </Fact>
        <Fact label="Quota left">
          {quota ? (
            <>
              {number(quota.remaining)}
              {quota.limit !== null && ` of ${number(quota.limit)}`} simulations
              <Quiet>, until {shortTime(quota.resets_at)}</Quiet>
            </>
          ) : (
            <Quiet>BRAIN reports this after the day’s first simulation.</Quiet>
          )}
        </Fact>
      </Facts>
      {test.problem && <ProblemNotice problem={test.problem} />}
      {test.result && <Checkups checkups={test.result} />}
    </div>
  );
}
