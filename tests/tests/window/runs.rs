//! A research run, from its form to its report.

use alpha_tests::{Home, Window, assert_has, key, lab};

use crate::looks::inspect;

#[test]
fn a_person_creates_stops_resumes_and_reads_a_run() {
    let home = Home::new();
    let mut european = lab::fixture(30, 200);
    european["metadata"]["settings"]["region"] = ["EUR"].into();
    let fixture = home.write("fixture.json", european.to_string());
    let list = home.write(
        "mine.csv",
        "expression;claim;Owner\r\nrank(vol);Busy shares rise;Kim\r\nrank( vol );;Lee\r\n",
    );
    let window = Window::open(&home);
    window.press("Research").sees("main", "No runs yet").press("New replay").press("Choose a file");
    window
        .answer_dialog("Choose a replay fixture", &fixture)
        .sees("main", "30 candidates of its own");
    window
        .fill("Expressions", "rank(vool)\nrank(px")
        .sees("[aria-label=Findings]", "Did you mean vol?");
    window
        .press("Import a file")
        .answer_dialog("Import candidates", &list)
        .sees("main", "4 expressions · 2 invalid · 1 repeat")
        .sees("main", "Ignored 1 column: Owner")
        .sees("[aria-label=Findings]", "It repeats row 2");
    assert_eq!(window.texts("mark")[0], "vool");
    inspect(&window, "new-replay");
    window
        .fill("Name of the run", "First try")
        .press("Create run")
        .sees("main", "Added 3 candidates")
        .sees("main", "row 3 repeats row 2")
        .sees("h1", "First try")
        .sees("main", "toy · EUR")
        .sees("h2", "Not started: 33 candidates");
    inspect(
        window.press("Rename").fill(
            "Name",
            "Prices that have risen over a few days, and whether they keep to their drift",
        ),
        "rename-run",
    );
    window.press("Save").sees("h1", "their drift");

    window.press("Start").sees("tbody", "Strong locally").sees("h2", "Running");
    window.screenshot("run-running");
    window.press("Stop").sees("main", "A person stopped it");
    let run = home.lab("run list --json").ok().json()[0].take();
    assert!(run["upcoming"].as_u64() > Some(0));
    window
        .press("Resume")
        .sees("h2", "Stopped: 10 survivors")
        .sees("main", "could not be simulated");
    assert_eq!(window.texts("figure circle").len(), 60);

    window
        .click("section:nth-of-type(4) th button", "Sharpe")
        .sees("section:nth-of-type(4) tbody tr:nth-child(10)", "0.90");
    let table = "section:nth-of-type(4) tbody";
    window.press("Show more (18 left)").sees(&format!("{table} tr:nth-child(33)"), "rank(vol)");
    window.fill("Find an expression", "PX, 2").choose("Show", "Survivors");
    // Of 2 and 20 to 29, the multiples of three are strong.
    window.sees(&format!("{table} tr:nth-child(3):last-child"), "px, 27");
    inspect(&window, "run-filtered");
    window.click("td button", "px, 21").sees("[aria-label=Decisions]", "It timed out");
    inspect(&window, "candidate");
    window.keys(key::ESCAPE).press("Add candidates").click("dialog label", "templates");
    window
        .fill("Expressions", "-ts_delta(<field>, <5,10>)")
        .press("Add 4 candidates")
        .sees("main", "Added 4 candidates");

    let file = home.working_folder().join("report.html");
    window.press("HTML").answer_dialog("Export the report", &file).sees("main", "Saved");
    assert_has(&std::fs::read_to_string(file).unwrap(), "Sharpe against turnover");
    window.press("Verify").sees("main", "give exactly what is shown");
    inspect(window.press("All runs").sees("tbody", "… toy"), "runs-named");
}

#[test]
fn the_sample_needs_no_file_and_says_that_it_is_synthetic() {
    let home = Home::new();
    let window = Window::open(&home);
    window
        .press("Research")
        .press("New replay")
        .press("Use the synthetic sample")
        .fill("Limit on candidates", "12");
    window
        .press("Create run")
        .press("Start")
        .sees("main", "More proposals were offered")
        .sees("main", "These results are synthetic");
}
