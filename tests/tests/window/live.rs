//! Live research, against stand-ins for BRAIN and the model, with a real keychain.

use alpha_tests::brain::{EMAIL, Fault, Gate, PASSWORD, TOKEN_PREFIX, USER, idea};
use alpha_tests::{Brain, Home, Model, Window, key, wait};

use crate::looks::inspect;
use crate::named;

fn sign_in(window: &Window) {
    window
        .press("Open Connections")
        .fill("Email", EMAIL)
        .fill("Password", PASSWORD)
        .press("Sign in");
}

#[test]
fn a_person_signs_in_meets_an_expiry_and_reaches_the_short_list() {
    let home = Home::new().with_keychain();
    let brain = Brain::named_in(&home);
    let [notices, power] = ["org.freedesktop.Notifications", "org.freedesktop.login1.Manager"]
        .map(|name| home.calls_to(name));
    let window = Window::open(&home);
    window
        .press("Research")
        .press("Short list")
        .press("New live run")
        .sees("main", "not signed in");
    brain.service().account.gate = Gate::IdentityCheck;
    sign_in(&window);
    window.press("Open the check").press("Continue").sees("main", "not finished yet");
    inspect(&window, "identity-check");
    brain.service().account.gate = Gate::Open;
    window.press("Continue").sees("main", USER).sees("main", "3 h 52 min");
    window.press("Test BRAIN").sees("tbody", "Window cap Works");
    inspect(&window, "connections");

    window.press("Research").press("New live run").choose("Dataset", "toy");
    window.fill("Search the fields", "profit").sees("tbody", "margin");
    assert_eq!(window.texts("tbody tr").len(), 1);
    let ideas: Vec<_> = [0, 1, 2, 3, 7, 10, 0].map(idea).into();
    window
        .fill("Expressions", &ideas.join("\n"))
        .fill("Decay", "2.5")
        .sees("main", "must be a whole number");
    inspect(&window, "new-live-bad-decay");
    window.fill("Decay", "4").sees("main", "will spend 6 simulations");
    window.press("Research").press("Connections").press("Research").press("New live run");
    window.sees("main", "will spend 6 simulations");
    window.scroll_to("h2");
    inspect(&window, "new-live");
    window.scroll_to("main input[type=checkbox]:checked");
    inspect(&window, "new-live-limits");

    brain.service().simulations.submissions_spent = true;
    brain.next("GET /simulations/", Fault::SessionExpires);
    window
        .press("Create run")
        .press("Start")
        .sees("h2", "Paused")
        .sees("main", "needs you to sign in");
    inspect(&window, "run-paused");
    power.include("A research run is simulating");
    notices.include("The run on toy is paused");
    sign_in(&window);
    notices.include("The run on toy has finished");
    assert_eq!(brain.simulated().len(), 6);
    assert_eq!(brain.service().simulations.all[0].settings["decay"], 4);

    window
        .press("Research")
        .press("Short list")
        .sees("main", "Alpha aB3d0000")
        .sees("main", "To submit it")
        .sees("figure", "");
    window.sees("main", "decay 4").sees("tbody", "Fail, not counted");
    brain.service().refusals.push(("GET /alphas/aB3d0000/check", 400));
    window.press("Check again").sees("main", "got no answer").sees("main", "It passed every");
    inspect(&window, "short-list");
    window
        .press("Open on BRAIN")
        .click("[aria-label=Candidates] button", &idea(1))
        .sees("tbody", "Warning RAM");
    let checks = brain.count("GET /alphas/aB3d0001/check");
    window.press("Check again").press("Dark").scroll_to("figure");
    wait::until("the check", || {
        (brain.count("GET /alphas/aB3d0001/check") == checks + 2).then_some(())
    });
    inspect(&window, "short-list-dark");
    let opened = window.opened_in_browser();
    assert!(opened[0].ends_with("/authentication/persona?inquiry=inq_1"));
    assert_eq!(opened[1], "https://platform.worldquantbrain.com/alpha/aB3d0000");

    assert_eq!([PASSWORD, TOKEN_PREFIX].map(|secret| home.files_with(secret).len()), [0, 0]);
    window
        .press("Research")
        .press("Connections")
        .sees("main", "4,994 of 5,000")
        .press("Sign out")
        .sees("label", "Email");
    assert_eq!(home.secrets(), "");
}

#[test]
fn a_paused_run_goes_on_when_the_network_and_the_quota_return() {
    let home = Home::new().with_keychain();
    let brain = Brain::named_in(&home);
    home.sign_in(PASSWORD, "").ok();
    let run = home.create_run("--adapter live");
    home.write("ideas.txt", [0, 1].map(idea).join("\n"));
    home.lab(&format!("candidates add {run} --file ideas.txt")).ok();
    brain.service().is_down = true;
    brain.service().simulations.quota = 1;
    brain.service().simulations.resets_in_seconds = 3;

    let window = Window::open(&home);
    window.press("Research").press("toy").press("Start").sees("main", "could not be reached");
    brain.service().is_down = false;
    window.sees("main", "Today's simulations are spent");
    brain.service().simulations.quota = 2;
    window.sees("h2", "Completed: 2 survivors");
    window.press("Copy the run").sees("h2", "Not started");
}

#[test]
fn send_again_sends_at_once() {
    let home = Home::new().with_keychain();
    let brain = Brain::named_in(&home);
    home.sign_in(PASSWORD, "").ok();
    let run = home.create_run("--adapter live --check");
    home.write("ideas.txt", idea(2));
    home.lab(&format!("candidates add {run} --file ideas.txt")).ok();
    brain.next("POST /simulations", Fault::RequestDropped);
    home.lab(&format!("run execute {run}")).ok();

    let window = Window::open(&home);
    inspect(window.press("Research").press("toy").sees("main", "has not said"), "run-in-doubt");
    window.press("Send again").sees("h2", "Completed: 0 survivors");
    assert_eq!(brain.simulated(), [idea(2)]);

    window.click("td button", "margin").press("Check again");
    window.sees("[aria-label=Decisions] li:nth-child(10)", "It failed a platform check");
    inspect(&window, "candidate-checked-again");
}

#[test]
fn a_person_sets_up_a_model_writes_a_card_and_asks_for_ideas_and_a_repair() {
    let home = named(Home::new().with_keychain());
    let (_brain, model) = (Brain::named_in(&home), Model::start());
    home.sign_in(PASSWORD, "").ok();
    // The default is OpenAI's, which no slip of this test may reach.
    home.set_lab("LLM_BASE_URL", model.url() + "/old").create_run("--adapter live");
    model.says([
        serde_json::json!({}),
        Model::ideas(&[&idea(7)]),
        Model::repair(&idea(7), "MC-MINE"),
    ]);

    let window = Window::open(&home);
    window
        .press("Research")
        .press("Connections")
        .sees("main", USER)
        .fill("Address", &model.url())
        .fill("Model", "stand-in")
        .fill("API key", "sk-0123456789");
    window.press("Test the model").sees("main", "stand-in-2026 answered");
    assert_eq!(model.requests()[0].header("authorization"), Some("Bearer sk-0123456789"));
    assert!(
        home.secrets().contains("sk-0123456789") && home.files_with("sk-0123456789").is_empty()
    );

    window
        .press("Research")
        .press("Method cards")
        .press("Add the starter cards")
        .sees("[aria-label=Cards]", "Draft")
        .press("Write a card");
    for label in ["Title", "Use it when", "Signs", "Do (", "Do not", "Stop when"] {
        window.fill(label, "More decay");
    }
    inspect(window.fill("ID", "MC-MINE"), "write-card");
    window
        .press("Save as a draft")
        .sees("h2", "More decay")
        .press("Approve")
        .sees("main", "approved by");

    window
        .press("Research")
        .press("toy")
        .press("Ask for ideas")
        .fill("What to look for", "margins");
    window.sees("[aria-label='What is sent']", r#""research_query":"margins""#);
    inspect(&window, "ideas");
    // A reply that comes late leaves the next dialog open.
    let held = model.hold();
    window.press("Send").press("Close").press("Add candidates").sees("dialog", "Add candidates");
    drop(held);
    window
        .sees("main", "Added 1 candidate")
        .sees("dialog", "Add candidates")
        .press("Cancel")
        .press("Start")
        .sees("h2", "Completed: 0");
    window
        .click("td button", "margin")
        .press("Ask for a repair")
        .sees("dialog", "1 of your approved");
    inspect(&window, "repair");
    window.press("Send").sees("dialog", "Added 1 candidate").keys(key::ESCAPE);
    window.press("Resume").sees("main", "decay: Sharpe +0.50");
}
