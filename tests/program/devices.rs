//! `--device`. That the two give the same bits is tested tick by tick in `src/lab/sim/device/`.

use serde_json::Value;

use crate::support::{Folder, assert_fails};

#[test]
#[ignore = "needs OpenGL 4.3"]
fn the_gpu_writes_the_same_files_and_the_report_names_it() {
    let folder = Folder::new();
    let run = "run --preset showcase --set behaviour=flock+wander --ticks 30 --json --size 320x200";
    let [cpu, gpu] = ["cpu", "gpu"].map(|device| {
        let outputs =
            format!("--trace {device}.csv --measures {device}-measures.csv --png {device}.png");
        let output = folder
            .with_compute(&format!("{run} {outputs} --every 10 --device {device}"))
            .output()
            .unwrap();
        assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    });
    assert!(cpu["device"] == "cpu" && cpu["gpu_ticks"] == 0 && gpu["gpu_ticks"] == 30);
    assert!(gpu["device"].as_str().unwrap().strip_prefix("gpu: ").unwrap().len() > 3);
    assert!(cpu["checksum"] == gpu["checksum"] && cpu["measures"] == gpu["measures"]);
    for ending in [".csv", "-measures.csv", ".png"] {
        let [cpu, gpu] =
            ["cpu", "gpu"].map(|it| std::fs::read(folder.path(&format!("{it}{ending}"))).unwrap());
        assert!(cpu == gpu, "{ending} differs");
    }
}

#[test]
fn what_the_gpu_lacks_is_refused_by_name_before_the_run() {
    let folder = Folder::new();
    let event = "[[events]]\ntick = 50\nset = { behaviour = \"flock+queue\" }";
    folder.write("late.toml", format!("format = 1\nscene = \"steering\"\n{event}"));
    for (arguments, lack) in [
        ("hunt", "this scene"),
        ("--preset hawks", "groups"),
        ("--set behaviour=seek+pursue", "`pursue`"),
        ("--set obstacles=[[0,0,50]]", "obstacles"),
        ("late.toml", "`queue`"),
    ] {
        folder.assert_refused(&format!("run {arguments} --device gpu"), &["--device gpu", lack]);
    }
    folder.assert_refused("run --device tpu", &["cpu", "gpu"]);
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn a_gpu_that_cannot_be_used_fails_the_run_with_the_cause() {
    let folder = Folder::new();
    let run = "run --device gpu --ticks 1 --trace t.csv";
    assert_fails(&folder.command(run).output().unwrap(), 1, &["OpenGL 4.3"]);
    let inexact = folder.with_compute(run).env("STEERLAB_GPU_ERROR", "2000").output().unwrap();
    assert_fails(&inexact, 1, &["failed the self-check"]);
    assert!(!folder.path("t.csv").exists());
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn after_a_reset_of_the_driver_the_cpu_goes_on_and_the_files_are_the_same() {
    let folder = Folder::new();
    let run = "run --preset swarm --set count=6000 --ticks 70 --json --size 160x100 --bare";
    let [cpu, gpu] = ["cpu", "gpu"].map(|device| {
        let outputs = format!("--png {device}.png --gif {device}.gif --device {device}");
        let mut command = folder.with_compute(&format!("{run} {outputs}"));
        // After the self-check's last tick.
        command.env("STEERLAB_GPU_RESET", "60").output().unwrap()
    });
    let said = String::from_utf8_lossy(&gpu.stderr);
    assert!(gpu.status.success() && said.contains("was reset; the CPU goes on"), "{said}");
    let [cpu, gpu] = [cpu, gpu].map(|it| serde_json::from_slice::<Value>(&it.stdout).unwrap());
    assert!(cpu["checksum"] == gpu["checksum"] && gpu["gpu_ticks"] == 60);
    for ending in ["png", "gif"] {
        let read = |device| std::fs::read(folder.path(&format!("{device}.{ending}"))).unwrap();
        assert!(read("cpu") == read("gpu"), "the {ending} differs");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_gpu_that_is_asked_for_and_is_not_there_is_refused_with_those_that_are() {
    let folder = Folder::new();
    let mut command = folder.with_compute("run --ticks 1 --device gpu");
    let output = command.env("STEERLAB_GPU", "abacus").output().unwrap();
    assert_fails(&output, 1, &["STEERLAB_GPU", "abacus", "There is: "]);
}
