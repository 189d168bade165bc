//! A team's prompts, written as skills.

use std::fs;

use alpha_clients::SkillOutcome::{NotOurs, Unchanged, Written};
use alpha_clients::{Prompts, SkillClient};

use crate::{Computer, read};

const SCAN: &str = "\u{feff}+++\ndescription = 'Scan: \"stocks\"'\n[[arguments]]\nname = 'count'\n\
    description = 'How many'\ndefault = 5\n+++\nPick {{count}} on {{today}}.";

#[test]
fn skills_keep_defaults_ask_for_the_date_and_spare_other_peoples_files() {
    let computer = Computer::new();
    let prompts = Prompts::load(computer.write("shared/scan.md", SCAN).parent().unwrap());
    let home = &computer.registry.machine.home;
    let export = || {
        let skills = prompts.export_skills(SkillClient::Codex, home).unwrap();
        Vec::from_iter(skills.iter().map(|skill| skill.status))
    };
    assert_eq!(export(), [Written; 3]);

    let skill = home.join(".agents/skills/scan/SKILL.md");
    let text = read(&skill);
    let start =
        "---\nname: scan\ndescription: \"Scan: \\\"stocks\\\"\"\n---\n\n<!-- managed by alpha-mcp;";
    let end = "- `count`: How many (default: 5)\n\nPick <count> on <today's date as YYYY-MM-DD>.\n";
    assert!(text.starts_with(start) && text.ends_with(end), "{text}");

    for (present, status) in
        [("<!-- managed by alpha-mcp; an older one -->", Written), ("My own", NotOurs)]
    {
        fs::write(&skill, present).unwrap();
        assert_eq!(export(), [Unchanged, status, Unchanged]);
    }
    assert_eq!(read(&skill), "My own");
}
