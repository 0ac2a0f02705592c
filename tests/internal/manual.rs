//! Holds the manual to the program: its parameter tables, and the commands that it gives.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser};

use crate::cli::Arguments;
use crate::lab::scenario::Scenario;
use crate::model::params::{Applies, Declaration, as_typed};
use crate::scenes::{SCENES, SceneInfo};

const UPDATE: &str = "UPDATE_MANUAL";
const PREAMBLE: &str = "\
# Parameters

Set one with `--set KEY=VALUE`, under `[params]` in [a scenario file](scenarios.md#scenario-files), or on
[the panel](lab.md#the-panel). `steerlab params SCENE` prints them as a file to edit. A change to one that is
marked ↻ sets the scene up afresh; the others take effect in the next tick.

This page is made from the declarations, by `UPDATE_MANUAL=1 cargo test manual`.
";

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap_or_default()
}

fn parameter_table(scene: &'static SceneInfo) -> String {
    // The other presets' files speak for themselves.
    let presets = scene.presets.iter().filter(|preset| preset.is_basic);
    let presets = Vec::from_iter(presets.map(|it| Scenario::from_preset(scene, it)));
    let mut table = format!(
        "\n## `{}`\n\n| Key | Default | Unit | Meaning | Allowed |\n|---|---|---|---|---|\n",
        scene.name
    );
    for declaration in presets[0].params.declarations() {
        let Declaration { key, help, unit, allowed, applies } = declaration;
        let value = |preset: &Scenario| preset.params.get(declaration);
        let mut default = format!("`{}`", as_typed(&value(&presets[0])));
        for other in presets.iter().filter(|other| value(other) != value(&presets[0])) {
            write!(default, "<br>{}: `{}`", other.preset.name, as_typed(&value(other))).unwrap();
        }
        let mark = if *applies == Applies::Restart { " ↻" } else { "" };
        writeln!(table, "| `{key}`{mark} | {default} | {unit} | {help} | {allowed} |").unwrap();
    }
    table
}

#[test]
fn the_parameter_tables_are_those_of_the_declarations() {
    let page = path("docs/parameters.md");
    let expected =
        SCENES.iter().fold(PREAMBLE.to_owned(), |text, scene| text + &parameter_table(scene));
    if std::env::var_os(UPDATE).is_some() {
        fs::write(&page, &expected).unwrap();
    }
    assert!(read(&page) == expected, "docs/parameters.md is out of date; run this with {UPDATE}=1");
}

#[test]
fn the_pages_on_rules_have_every_word_with_its_meaning() {
    let page = read(&path("docs/rules.md")) + &read(&path("docs/deciding.md"));
    for params in SCENES.iter().map(|scene| (scene.defaults)()) {
        for (_, words) in params.rules_manual().into_iter().flat_map(|it| it.sections) {
            for row in words.iter().map(|(word, help)| format!("| `{word}` | {help} |")) {
                assert!(page.contains(&row), "they lack {row}");
            }
        }
    }
}

fn pages() -> Vec<PathBuf> {
    let pages = fs::read_dir(path("docs")).unwrap().map(|entry| entry.unwrap().path());
    pages.filter(|page| page.is_file()).chain(["README.md", "CHANGELOG.md"].map(path)).collect()
}

#[test]
fn every_link_and_picture_leads_to_a_file_and_to_its_heading() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|&it| it.is_alphanumeric() || " -".contains(it));
        String::from_iter(kept).to_lowercase().replace(' ', "-")
    };
    for page in pages() {
        let text = read(&page);
        let links = [("](", ')'), ("src=\"", '"')].map(|(start, end)| {
            text.split(start).skip(1).map(move |it| it.split(end).next().unwrap())
        });
        for link in links.into_iter().flatten().filter(|it| !it.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let has_heading =
                || read(&target).lines().any(|it| it.starts_with('#') && anchor(it) == heading);
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{page:?}: {link}");
        }
    }
}

/// Those that stand on a line of their own or in backticks, without what follows them.
fn commands(text: &str) -> impl Iterator<Item = Vec<String>> {
    let spans = text.lines().flat_map(|line| line.split('`'));
    let commands =
        spans.filter_map(|span| span.trim().trim_start_matches("$ ").strip_prefix("steerlab "));
    commands.map(|command| {
        let command =
            ["  ", " >", " #"].iter().fold(command, |rest, end| rest.split(end).next().unwrap());
        ["steerlab"]
            .into_iter()
            .chain(command.split_whitespace())
            .map(|it| it.replace('\'', ""))
            .collect()
    })
}

#[test]
fn every_command_in_the_manual_and_in_the_help_is_one_that_parses() {
    let pages = pages().into_iter().map(|page| read(&page));
    let program = Arguments::command();
    let helps = program.get_subcommands().chain([&program]);
    let examples = helps.map(|help| help.get_after_help().expect("each has examples").to_string());

    let mut checked = 0;
    for text in pages.chain(examples) {
        for words in commands(&text) {
            let parsed = Arguments::try_parse_from(&words);
            // `--help` and `--version` come back as errors too.
            let error = parsed.err().filter(clap::Error::use_stderr);
            assert!(error.is_none(), "{}: {}", words.join(" "), error.unwrap());
            checked += 1;
        }
    }
    assert!(checked > 60, "{checked}");
}
