// The next step, for a person at the window. Rust's hints serve the commands and assistants too.

import type { Problem, ProblemCode } from "../backend";

/** What only someone with a terminal, or an assistant, could act on. */
const FOR_OTHERS =
  /ALPHA_(MCP|LAB)_|`(alpha-|ssh|arguments)|(^|\s)--[a-z]|terminal|call again|\b(sync_db|find_rows|maximum_[a-z_]+)\b/;

type Hints = Partial<Record<ProblemCode, string>>;

const KEEPER = "whoever looks after that computer";
const DATABASE = "under Settings → Database";
const MODEL_KEY = "Enter the key under Connections";

/** These have no field, so their notice has a button that opens the settings file. */
const IN_THE_FILE: Hints = {
  bad_sync_args: "Correct or remove that line in the settings file, then sync again",
  outside_program_failed:
    "Remove the line that names that program from the settings file, to use the built-in sync",
  request_refused: "Remove the lines about BRAIN’s addresses from the settings file",
  session_file_in_use: "Remove that line from the settings file, to sign in here",
};

const HINTS: Hints = {
  ...IN_THE_FILE,
  ambiguous_dates: "Choose whether the day or the month comes first in the dates",
  ambiguous_decimals: "Choose whether the numbers have a decimal point or a decimal comma",
  unmapped_column: "Use the list above each column to choose what that column holds",
  bad_argument: "Correct that, then try again",
  bad_fields: "Correct the value, then try again",
  bad_origin: `Fill in “Computer” and “Path of the database”, or choose a file, ${DATABASE}`,
  brain_failed: "Try again later, or test the connection under Connections",
  damaged: "Open Settings → Check-up, to see which file it is",
  entry_not_ours: "Press Replace beside that assistant, under Settings → Assistants",
  foreign_pending_sql: "Open Status, and import those edits or set them aside",
  held_by_colleague: "Wait for their decision, or take the edit over under Review → Hand-overs",
  host_key_changed: `Ask ${KEEPER} whether its key was replaced. Only if it was, press “Its key was replaced” under Settings → Login`,
  host_key_unknown: `Open Settings → Login, and accept the fingerprint if ${KEEPER} confirms it`,
  identity_check:
    "Complete BRAIN’s identity check in your browser, then continue under Connections",
  illegal_move: "Open this run’s page, and verify the run there",
  key_refused: `Check the user name, and ask ${KEEPER} to add your public key. If your key has a passphrase, enter it under Settings → Login`,
  key_unusable: "Choose another key, or make one, under Settings → Login",
  ledger_foreign:
    "Move that file elsewhere. If it is the Python tool’s, bring its cards in under Method cards",
  login_script_output: `A login script on the database’s computer probably prints this text. Ask ${KEEPER} to make the script print nothing when a program logs in`,
  may_still_land:
    "Wait until a sync on that computer shows whether the edit has reached the team’s database",
  missing_argument: "Fill that in, then try again",
  model_key_refused: MODEL_KEY,
  model_parameter_rejected: "Choose another model under Connections",
  model_timed_out: "Ask for fewer ideas, or choose a faster model under Connections",
  no_fixture: "Start a new replay under Runs, and choose a fixture for it",
  no_home: "Ask whoever looks after this computer to give your account a home folder",
  no_ledger: "Create a run under Runs",
  no_model: "Enter a model’s name under Connections",
  no_model_key: MODEL_KEY,
  no_origin: `Choose your team’s database ${DATABASE}`,
  no_team: "Create or join a team under Settings → Team",
  no_team_record: "Create the record, or leave the team, under Settings → Team",
  not_a_database: `Choose the database file itself, such as Global.db, ${DATABASE}`,
  not_a_sample: "Open the setup under Settings → General, and choose the sample there",
  not_in_catalogue: "Choose one from the list",
  not_strong: "Choose one from the Short list",
  origin_changed: `If you meant to change databases, press Sync now and confirm. If not, choose the old one again ${DATABASE}`,
  origin_is_replica: `That is this computer’s own copy. Choose your team’s database ${DATABASE}`,
  origin_missing: `Check the path ${DATABASE}, that its disk is connected, and that your account may use the file`,
  private_host: "Download it yourself, and add it on the row’s page",
  publishing_off: "Open Publish, and press Turn on publishing",
  rejection_stands: "Select that edit by itself, press Approve anyway, and give your reason",
  remote_program_missing: `Ask ${KEEPER} to install sqlite3_rsync, or fill in “Path of sqlite3_rsync” ${DATABASE}`,
  remote_shell_missing: `Ask ${KEEPER} to install SQLite’s shell, sqlite3`,
  signed_out: "Sign in under Connections",
  ssh_failed: `Check “Computer” and “Port” ${DATABASE}. If they are right, show this message to ${KEEPER}`,
  ssh_missing:
    "On Windows, add OpenSSH Client in Windows’s own Settings → System → Optional features. On Linux, install openssh-client",
  sync_running: "Wait for that sync to finish",
  team_record_unreachable:
    "Check your network connection. If syncing fails too, Status says what to do",
  timed_out: "Check your network connection, then try again",
  too_large: "Use a smaller file",
  unknown_candidate: "Choose a candidate on the run’s page",
  unknown_card: "Choose a card under Method cards",
  unknown_client: "Choose an assistant under Settings → Assistants",
  unknown_fund: "Find the fund under Providers",
  unknown_hand_over:
    "Someone else has taken it in the meantime. See who has it under Review → Hand-overs",
  unknown_row: "Find the row under Tables",
  unknown_run: "Choose a run under Runs",
};

type Hinted = { code: ProblemCode | null; hint: string };

export const isForOthers = (hint: string) => FOR_OTHERS.test(hint);

export const withoutCommand = (text: string) => text.replace(/,? or run `[^`]+`$/, "");

/** One code can have several hints, so one that fits already is kept. */
export function hintOf({ code, hint }: Hinted): string {
  if (!isForOthers(hint)) return hint;
  const rest = withoutCommand(hint);
  return isForOthers(rest) ? (code && HINTS[code]) || hint : rest;
}

export const isMendedInTheFile = ({ code }: Problem) =>
  code in IN_THE_FILE || code === "invalid_setting";
