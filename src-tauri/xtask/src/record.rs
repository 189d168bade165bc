//! Records a released commit for the suite `released`, with that commit's own programs.

use anyhow::Result;
use xshell::cmd;

use crate::project::Project;
use crate::{install, step};

pub(crate) fn run(project: &Project, commit: &str) -> Result<()> {
    let sh = &project.sh;
    let peeled = format!("{commit}^{{commit}}");
    let commit = cmd!(sh, "git rev-parse --verify --short=7 --end-of-options {peeled}").read()?;
    install::for_tests(project)?;

    step(&format!("Compiling the programs of {commit}"));
    let source = sh.create_dir(format!("target/released/{commit}"))?;
    let archive = source.with_extension("tar");
    cmd!(sh, "git archive --output {archive} {commit}").run()?;
    cmd!(sh, "tar -xf {archive} -C {source}").run()?;
    sh.remove_path(archive)?;
    {
        let _inside = sh.push_dir(&source);
        let programs = "--bin alpha-mcp --bin alpha-lab --bin alpha-lab-mcp";
        project.build(&format!("{programs} --target-dir target"))?;
    }

    step(&format!("Recording tests/releases/{commit}"));
    let recording = project.cargo("test --locked --workspace --test released -- --ignored record");
    let build = source.join("target/debug");
    Ok(recording.env("ALPHA_TEST_RELEASE", &source).env("ALPHA_TEST_BUILD", build).run()?)
}
