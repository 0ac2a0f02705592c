//! The runs in tests/pinned show that platforms agree: each must end on its checksum everywhere. After
//! a change that is meant to alter motion, `RENEW_PINNED=1 cargo test pinned` writes the new ones.

use std::fs;

use crate::support::{Folder, files_in};

#[test]
fn every_pinned_run_ends_on_its_checksum() {
    let (folder, runs) = (Folder::new(), files_in("tests/pinned"));
    assert_eq!(runs.len(), 13);
    for (path, text) in runs {
        folder.write("run.toml", &text);
        let (saved, found) = (text.parse::<toml::Table>().unwrap(), folder.checksum("run.toml"));
        let saved = saved["checksum"].as_str().unwrap();
        if std::env::var_os("RENEW_PINNED").is_some() {
            let line = |checksum| format!("checksum = \"{checksum}\"");
            fs::write(path, text.replace(&line(saved), &line(&found))).unwrap();
        } else {
            assert_eq!(found, saved, "{}", path.display());
        }
    }
}
