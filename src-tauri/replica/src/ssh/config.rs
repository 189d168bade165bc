//! The hosts that a person's SSH config names, to offer in a form. Only ssh interprets the rest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use alpha_base::files;

pub fn ssh_aliases(user_home: &Path) -> BTreeSet<String> {
    let folder = user_home.join(".ssh");
    let (mut aliases, mut seen, mut waiting) =
        (BTreeSet::new(), BTreeSet::new(), vec![folder.join("config")]);
    while let Some(file) = waiting.pop() {
        let is_new = file.canonicalize().is_ok_and(|file| file.is_file() && seen.insert(file));
        let text = is_new.then(|| files::read_text(&file).ok()?).flatten().unwrap_or_default();
        for (keyword, rest) in
            text.lines().filter_map(|line| line.trim().split_once([' ', '\t', '=']))
        {
            let words = shlex::split(&rest.trim_start_matches([' ', '\t', '=']).replace('\\', "/"))
                .into_iter()
                .flatten();
            match &*keyword.to_lowercase() {
                "host" => aliases.extend(words.filter(|name| !name.contains(['*', '?', '!']))),
                "include" => {
                    waiting.extend(words.flat_map(|pattern| match pattern.strip_prefix("~/") {
                        Some(rest) => matching(&user_home.join(rest)),
                        None => matching(&folder.join(pattern)),
                    }))
                }
                _ => {}
            }
        }
    }
    aliases
}

fn matching(pattern: &Path) -> Vec<PathBuf> {
    glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_names_through_includes_and_skips_patterns() {
        let home = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            files::write_atomically(&home.path().join(".ssh").join(name), text).unwrap()
        };
        write(
            "config",
            "\u{feff}Include more/*\r\nHost db \"db two\" *.corp !x # ours\r\n  HostName 10.0.0.1\r\n#Host old\r\n",
        );
        write("more/work", "host = archive\nInclude ~/.ssh/config");
        assert_eq!(Vec::from_iter(ssh_aliases(home.path())), ["archive", "db", "db two"]);
    }
}
