import { useId } from "react";
import { backend, type OriginChoice } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Fields, Form, Row, Text } from "../ui/Form";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead, Offer, Section } from "../ui/Page";
import { Path } from "../ui/Path";
import { useFields } from "../ui/useFields";
import type { StepProps } from "./steps";

export function DatabaseStep({ setup: { origin, aliases, ssh_problem }, next }: StepProps) {
  const host = origin?.kind === "host" ? origin : null;
  const file = origin?.kind === "file" ? origin : null;
  const [form, field] = useFields({
    login: host?.login ?? "",
    port: String(host?.port ?? ""),
    path: host?.path ?? "",
    program: host?.program ?? "",
  });
  const choose = useAction(async (choice: OriginChoice) => {
    const isSaved = await backend.chooseOrigin(choice);
    // A file may turn out to be on a share, which the person should hear of first.
    if (isSaved && choice !== "file") next?.();
    return isSaved;
  });
  const port = form.port.trim() === "" ? null : Number(form.port);
  const isPort = port === null || (Number.isInteger(port) && port >= 1 && port <= 65535);
  const hosts = useId();
  return (
    <>
      <Lead
        title="Where is your team’s database?"
        text="Alpha Desk keeps a copy of it on this computer, for you and your assistants to read. If you do not know where it is, ask its administrator."
      />
      <Section title="On another computer, over SSH">
        <Form onSubmit={() => choose.run({ host: { ...form, port } })}>
          {ssh_problem && <ProblemNotice problem={ssh_problem} />}
          <Fields>
            <Text
              required
              label="Computer"
              placeholder={aliases[0] ?? "analyst@db-host"}
              list={hosts}
              {...field("login")}
            />
            <Text
              label="Port, if not the usual"
              inputMode="numeric"
              aria-invalid={!isPort}
              {...field("port")}
            />
          </Fields>
          <datalist id={hosts}>
            {aliases.map((alias) => (
              <option key={alias} value={alias} />
            ))}
          </datalist>
          <Text
            required
            label="Path of the database there"
            placeholder="/srv/data/Global.db, or Z:\DataSets\Global.db"
            {...field("path")}
          />
          <Text
            label="Path of sqlite3_rsync there, only if the administrator gave you one"
            {...field("program")}
          />
          <Row>
            <Button
              look={file ? "plain" : "primary"}
              type="submit"
              disabled={choose.running || !isPort}
            >
              {next ? "Save and log in" : "Save"}
            </Button>
            {!isPort && <Quiet>A port is a whole number from 1 to 65535.</Quiet>}
          </Row>
        </Form>
      </Section>
      <Section title="On this computer">
        <Offer
          title={file ? <Path path={file.path} /> : "A database file"}
          text={
            file
              ? "This is the database that Alpha Desk uses now."
              : "A SQLite file, such as Global.db."
          }
        >
          <Button disabled={choose.running} onPress={() => choose.run("file")}>
            Choose a file…
          </Button>
          {file && next && (
            <Button look={file.is_on_a_share ? "plain" : "primary"} onPress={next}>
              Continue
            </Button>
          )}
        </Offer>
        {file?.is_on_a_share && (
          <Notice
            tone="warn"
            title="That file is on a network share. Reach its computer over SSH instead, if you can."
            detail="SQLite’s locks are unreliable on a share, so publishing could damage the database. Each sync also has to read the whole file, where SSH sends only what changed."
          />
        )}
      </Section>
      {choose.problem && <ProblemNotice problem={choose.problem} />}
      {choose.result && !next && (
        <div role="status">
          <Notice
            tone="good"
            title="Saved"
            detail="To test it, open Login, and then Sync and publishing."
          />
        </div>
      )}
    </>
  );
}
