//! Holds the source to docs/architecture.md: imports point down, and no files import in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each may import only from those after it.
const FOLDERS: [&str; 8] = ["cli", "app", "lab", "scenes", "gl", "model", "text", "ai"];

type Module = Vec<String>;
/// The paths that each module's `use` items name.
type Uses = BTreeMap<Module, Vec<Module>>;

fn read_uses(path: &Path, module: &[String], uses: &mut Uses) {
    let name = path.file_stem().unwrap().to_string_lossy().into_owned();
    let inner = if name == "mod" { module.to_vec() } else { [module, &[name]].concat() };
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|it| read_uses(&it.unwrap().path(), &inner, uses));
    } else if !inner.iter().any(|it| it.ends_with("tests")) {
        let text = fs::read_to_string(path).unwrap();
        let items =
            ["\nuse ", "\npub use "].into_iter().flat_map(|start| text.split(start).skip(1));
        let paths = items.flat_map(|item| {
            let item = item.split(';').next().unwrap();
            let (stem, list) = item.split_once('{').unwrap_or(("", item));
            list.split(',').map(move |it| format!("{stem}{}", it.trim().trim_end_matches('}')))
        });
        uses.insert(inner, paths.map(|it| it.split("::").map(String::from).collect()).collect());
    }
}

/// The module that defines what `path` names, through any re-exports. `None` for another crate.
fn resolve(from: &[String], path: &[String], uses: &Uses) -> Option<Module> {
    let mut module = from.to_vec();
    for (index, segment) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(segment)].concat();
        match &segment[..] {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            _ if uses.contains_key(&child) => module = child,
            _ if index == 0 => return None,
            _ => {
                let again = uses.get(&module)?.iter().find(|it| it.last() == Some(segment));
                return again.map_or(Some(module.clone()), |it| resolve(&module, it, uses));
            }
        }
    }
    Some(module)
}

#[test]
fn imports_point_down_and_make_no_circle() {
    let (source, mut uses) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Uses::new());
    assert_eq!(fs::read_dir(&source).unwrap().count(), FOLDERS.len() + 2);
    FOLDERS.iter().for_each(|it| read_uses(&source.join(it), &[], &mut uses));
    // A module and those inside it are one job, so its use of them does not count.
    let imports_of = |from: &Module| {
        let all = uses[from].iter().filter_map(|it| resolve(from, it, &uses));
        BTreeSet::from_iter(all.filter(|it| !it.is_empty() && !it.starts_with(from)))
    };
    let mut left = BTreeMap::from_iter(uses.keys().map(|it| (it.clone(), imports_of(it))));
    let rank = |module: &Module| FOLDERS.iter().position(|it| *it == module[0]);
    for (from, imports) in &left {
        imports.iter().for_each(|to| assert!(rank(from) <= rank(to), "{from:?} imports {to:?}"));
    }
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > 1000);
    while let Some(leaf) =
        left.keys().find(|it| left[*it].iter().all(|to| !left.contains_key(to))).cloned()
    {
        left.remove(&leaf);
    }
    assert!(left.is_empty(), "these are in a circle, or import from one: {:?}", left.keys());
}
