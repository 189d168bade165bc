//! A home as one file. A home holds its own path in places, and only that is changed on the way.

use std::fs;
use std::path::Path;

use alpha_tests::{Home, Output};
use rusqlite::Connection;

/// Stands for the folder that holds the home, the user's folder and the working folder.
pub(crate) const ROOT: &str = "/released";

pub(crate) fn root(home: &Home) -> &str {
    home.path().parent().unwrap().to_str().unwrap()
}

pub(crate) fn pack(home: Home, archive: &Path) {
    relocate(&home, root(&home), ROOT);
    let mut tar = home.isolated("tar");
    tar.args(["--sort=name", "--owner=0", "--group=0", "--numeric-owner", "-czf"]).arg(archive);
    Output::of(tar.args(["-C", root(&home), "home", "work"])).ok();
}

pub(crate) fn unpack(archive: &Path) -> Home {
    let home = Home::new();
    Output::of(home.isolated("tar").arg("-xzf").arg(archive).args(["-C", root(&home)])).ok();
    relocate(&home, ROOT, root(&home));
    home
}

fn relocate(home: &Home, from: &str, to: &str) {
    for file in home.files_with(from) {
        match fs::read_to_string(&file) {
            Ok(text) => fs::write(&file, text.replace(from, to)).unwrap(),
            Err(_) => relocate_in_database(&Connection::open(&file).unwrap(), from, to)
                .unwrap_or_else(|error| panic!("{file}: {error}")),
        }
    }
    assert_eq!(home.files_with(from), [""; 0]);
}

fn relocate_in_database(database: &Connection, from: &str, to: &str) -> rusqlite::Result<()> {
    let columns = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
                   WHERE t.type = 'table'";
    let columns: Vec<(String, String)> = database
        .prepare(columns)?
        .query_map([], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    for (table, column) in columns {
        let replace = format!(
            r#"UPDATE "{table}" SET "{column}" = replace("{column}", ?1, ?2)
               WHERE instr("{column}", ?1)"#
        );
        database.execute(&replace, [from, to])?;
    }
    // Free pages would keep the old path.
    database.execute_batch("VACUUM")
}
