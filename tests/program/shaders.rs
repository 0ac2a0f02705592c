//! The shaders, against the language's reference compiler. Drivers differ in what they let pass.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::Folder;

/// Each shader's name, and its text as the renderer puts it together. The kernels have a test of their own.
fn shaders() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let names =
        fs::read_dir(&folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let whole = |name: String| {
        let text = read(&name);
        let called = ["hue", "segment"].into_iter().filter(|it| text.contains(&format!(" {it}(")));
        let helpers = String::from_iter(called.map(|it| read(&format!("{it}.glsl"))));
        (name, text + &helpers)
    };
    names.filter(|name| !name.ends_with(".glsl") && name != "compute").map(whole).collect()
}

#[test]
fn they_are_ascii_as_glsl_requires() {
    shaders().iter().for_each(|(name, text)| assert!(text.is_ascii(), "{name}"));
}

#[test]
#[ignore = "needs glslangValidator"]
fn every_pair_compiles_and_links() {
    let (folder, shaders) = (Folder::new(), shaders());
    shaders.iter().for_each(|(name, text)| folder.write(name, text));
    let mut linked = Vec::new();
    let stems = shaders.iter().filter_map(|(name, _)| name.strip_suffix(".frag"));
    let own = stems.filter(|it| folder.path(&format!("{it}.vert")).exists()).map(|it| [it; 2]);
    let shared =
        [["atlas", "sprites"], ["atlas", "text"], ["edges", "lines"], ["triangles", "patches"]];
    for [vertex, fragment] in own.chain(shared) {
        let pair = [format!("{vertex}.vert"), format!("{fragment}.frag")];
        let output = Command::new("glslangValidator")
            .arg("-l")
            .args(&pair)
            .current_dir(folder.path(""))
            .output();
        let output = output.expect("glslangValidator is needed; scripts/test installs it");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        linked.extend(pair);
    }
    assert!(shaders.iter().all(|(name, _)| linked.contains(name)));
}

#[test]
#[ignore = "needs glslangValidator and Mesa's Vulkan drivers"]
fn on_rdna2_a_candidate_takes_at_most_fifty_instructions() {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/gpu-cost");
    let output = Command::new(script).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let count =
        printed.split("with a fused fma:").nth(1).and_then(|it| it.split_whitespace().next());
    assert!(count.unwrap().parse::<u32>().unwrap() <= 50, "{printed}");
}
