//! The text of each kernel.

use std::collections::HashSet;

use crate::gl::render::Compute;

macro_rules! files {
    ($($name:literal)+) => {
        &[$(($name, include_str!(concat!("../../../shaders/compute/", $name)))),+]
    };
}

const FILES: &[(&str, &str)] = files! {
    "agent.glsl" "behaviours/arrive.glsl" "behaviours/containment.glsl" "behaviours/flee.glsl"
    "behaviours/flock.glsl" "behaviours/leader.glsl" "behaviours/seek.glsl" "behaviours/wander.glsl"
    "bounds.comp" "by_id.comp" "candidates.glsl" "clear.comp"
    "context.glsl" "count.comp" "emulated_fma.glsl" "exact.glsl"
    "find.comp" "grid.glsl" "kernel.glsl" "merge.comp"
    "partial_sums.comp" "personal_space.glsl" "pick.comp" "probe.comp"
    "random.glsl" "records.glsl" "scan.comp" "scatter.comp"
    "slots.glsl" "step.comp" "sums.glsl" "totals.comp"
    "vector.glsl"
};

/// Where the flock's loop gets a fused multiply and add from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fma {
    #[default]
    Driver,
    /// Made of doubles, for tests.
    Emulated,
    /// It divides with integers.
    Off,
}

/// `estimate_error` spoils divisions and roots by so many units in the last place.
pub fn source(kernel: &str, estimate_error: u16, fma: Fma) -> String {
    let mut text = format!(
        "#version 430 core\n#define GROUP_SIZE {}\n#define ESTIMATE_ERROR {estimate_error}\n#define FMA_IS_FUSED {}\n",
        Compute::GROUP_SIZE,
        u8::from(fma != Fma::Off)
    );
    let mut included = HashSet::new();
    if fma == Fma::Emulated {
        include("emulated_fma.glsl", &mut included, &mut text);
    }
    include(&format!("{kernel}.comp"), &mut included, &mut text);
    text
}

/// GLSL has no `#include` of its own. A file goes in only once.
fn include(name: &str, included: &mut HashSet<&str>, text: &mut String) {
    let (name, file) = FILES.iter().find(|(it, _)| *it == name).expect("a test builds each kernel");
    if included.insert(name) {
        for line in file.lines() {
            match line.strip_prefix("#include ") {
                Some(quoted) => include(quoted.trim_matches('"'), included, text),
                None => text.extend([line, "\n"]),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    #[ignore = "needs glslangValidator"]
    fn the_reference_compiler_accepts_every_kernel() {
        let file = tempfile::Builder::new().suffix(".comp").tempfile().unwrap();
        let kernels = FILES.iter().filter_map(|(name, _)| name.strip_suffix(".comp"));
        let cases = kernels.map(|it| (it, Fma::Driver));
        for (kernel, fma) in cases.chain([("step", Fma::Emulated), ("step", Fma::Off)]) {
            let source = source(kernel, 3, fma);
            assert!(source.is_ascii());
            std::fs::write(&file, source).unwrap();
            let output =
                Command::new("glslangValidator").arg("-l").arg(file.path()).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        }
    }
}
