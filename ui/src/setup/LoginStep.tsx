import { useEffect, useState } from "react";
import { type Answers, backend, type KeySource, type Login } from "../backend";
import { useAction } from "../backend/useAction";
import { KeychainNotice } from "../connections/KeychainNotice";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Quiet } from "../ui/Facts";
import { Form, Row, Stack, Text } from "../ui/Form";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead, Offer, Section } from "../ui/Page";
import { Path } from "../ui/Path";
import { useFields } from "../ui/useFields";
import { ForgetHostKeyDialog } from "./ForgetHostKeyDialog";
import type { StepProps } from "./steps";

const NOTHING: Answers = { fingerprint: null, passphrase: null, forget_host_key: false };
/** Hosts lock out those who fail to log in too often. */
const TRY_EVERY_MS = 60_000;

export function LoginStep({ setup: { origin, key, request }, next }: StepProps) {
  const [isMaking, setMaking] = useState(false);
  const [isForgetting, setForgetting] = useState(false);
  const login = useAction(async (given: Partial<Answers> & { key?: KeySource }) => {
    if (given.key) await backend.chooseKey(given.key);
    return backend.logIn({ ...NOTHING, ...given });
  });
  const { run, result } = login;
  useEffect(() => run({}), [run]);
  const isWaiting = result?.state === "refused" && request !== null;
  useEffect(() => {
    const timer = isWaiting ? setTimeout(run, TRY_EVERY_MS, {}) : undefined;
    return () => clearTimeout(timer);
  }, [isWaiting, run]);

  const isDone = result?.state === "done";
  return (
    <>
      <Lead
        title={`Log in to ${origin?.kind === "host" ? origin.login : "the host"}`}
        text="SSH proves who you are with a key, so syncs can run without asking you anything."
      >
        {isDone && next ? (
          <Button look="primary" onPress={next}>
            Continue
          </Button>
        ) : (
          <Button disabled={login.running} onPress={() => run({})}>
            Try again
          </Button>
        )}
      </Lead>
      <Stack>
        {login.running && <Notice tone="quiet" title="Logging in…" />}
        {login.problem && (
          <ProblemNotice
            problem={login.problem}
            action={
              login.problem.code === "host_key_changed" && (
                <Button small onPress={() => setForgetting(true)}>
                  Its key was replaced…
                </Button>
              )
            }
          />
        )}
        {result && <Outcome login={result} request={request} answer={run} />}
      </Stack>
      <Section title="Key">
        <Offer
          title={key ? <Path path={key} /> : "Your usual keys"}
          text={
            key ? "Only this key is tried." : "Alpha Desk tries the SSH keys that you already have."
          }
        >
          {key && (
            <Button disabled={login.running} onPress={() => run({ key: "usual" })}>
              Use my usual keys
            </Button>
          )}
          <Button disabled={login.running} onPress={() => run({ key: "file" })}>
            Choose a key…
          </Button>
          <Button
            look={result?.state === "refused" && !request ? "primary" : "plain"}
            disabled={login.running}
            onPress={() => setMaking(true)}
          >
            Make a key
          </Button>
        </Offer>
      </Section>
      {isForgetting && (
        <ForgetHostKeyDialog
          onClose={() => setForgetting(false)}
          onForget={() => run({ forget_host_key: true })}
        />
      )}
      {isMaking && (
        <NewKeyDialog
          onClose={() => setMaking(false)}
          onMake={(passphrase) => run({ key: { new: passphrase } })}
        />
      )}
    </>
  );
}

type OutcomeProps = {
  login: Login;
  request: string | null;
  answer: (answers: Partial<Answers>) => void;
};

function Outcome({ login, request, answer }: OutcomeProps) {
  const [form, field] = useFields({ passphrase: "" });
  switch (login.state) {
    case "done":
      return <Notice tone="good" title="You are logged in" />;
    case "new_host":
      return (
        <>
          <Notice
            tone="accent"
            title={`This is your first connection to ${login.host}`}
            detail="Ask its administrator for its fingerprint, and accept only if that is the same as the code below."
          />
          <Code label="Fingerprint" text={login.fingerprint} />
          <Row>
            <Button look="primary" onPress={() => answer({ fingerprint: login.fingerprint })}>
              It matches: accept
            </Button>
          </Row>
        </>
      );
    case "locked":
      return (
        <Form onSubmit={() => answer({ passphrase: [login.key, form.passphrase] })}>
          <Notice
            tone={login.was_wrong ? "warn" : "accent"}
            title={
              login.was_wrong
                ? "That passphrase did not unlock the key"
                : "Your key has a passphrase"
            }
            detail={`You are asked once. It stays in this computer’s keychain, for \`${login.key}\`.`}
          />
          <KeychainNotice />
          <Text autoFocus required label="Passphrase" type="password" {...field("passphrase")} />
          <Row>
            <Button look="primary" type="submit">
              Unlock
            </Button>
          </Row>
        </Form>
      );
    case "refused":
      return request === null ? (
        <Notice
          tone="warn"
          title="That computer accepts none of your keys"
          detail="Check the user name. Then choose the key that it knows, or make a new one."
        />
      ) : (
        <>
          <Notice
            tone="accent"
            title="Send this to whoever looks after that computer"
            detail="It holds only the public half of your key, which is no secret."
          />
          <Code label="Message" text={request} />
          <Row>
            <CopyButton text={request} />
            <Quiet>Alpha Desk tries again each minute. You can also close it, and come back.</Quiet>
          </Row>
        </>
      );
  }
}

function NewKeyDialog({
  onMake,
  onClose,
}: {
  onMake: (passphrase: string) => void;
  onClose: () => void;
}) {
  const [form, field] = useFields({ passphrase: "" });
  return (
    <Dialog
      title="Make a key"
      onClose={onClose}
      onSubmit={() => {
        onClose();
        onMake(form.passphrase);
      }}
      buttons={
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button look="primary" type="submit">
            Make it
          </Button>
        </>
      }
    >
      <p>
        A new key is saved in your .ssh folder, beside any that you made before. A passphrase
        protects it, and stays in this computer’s keychain.
      </p>
      <KeychainNotice />
      <Text label="Passphrase (optional)" type="password" {...field("passphrase")} />
    </Dialog>
  );
}
