//! The buttons, the Examples menu and the help, in the real window under Xvfb.

use std::fs::{self, File};

use crate::support::desktop::{Desktop, eventually};
use crate::support::picture::Picture;

#[test]
#[ignore = "needs a display"]
fn a_scenes_name_opens_what_its_key_does() {
    let desktop = Desktop::start();
    let saved = |arguments: &str, keys: &str| {
        let window = desktop.open(&format!("{arguments} --seed 2 --record run.toml"));
        desktop.xdotool(&format!("key space {keys} r period"));
        window.quit(&desktop);
        desktop.folder.read("run.toml")
    };
    for (scene, key) in [("steering", "5"), ("hunt", "8"), ("pacman", "9"), ("frogger", "0")] {
        let other = if scene == "hunt" { "frogger" } else { "hunt" };
        assert_eq!(saved(scene, "r"), saved(other, key), "{scene}");
    }
}

#[test]
#[ignore = "needs a display"]
fn the_mouse_alone_reaches_the_games_the_original_the_help_and_any_example() {
    let desktop = Desktop::start();
    let window = desktop.open("");
    desktop.click("Hunt");
    desktop.find("The state machine");
    desktop.click("Original");
    desktop.find("The C++ original");
    desktop.click("Help");
    desktop.find("see why an agent acts");
    desktop.click("Close");

    for (topic, title) in [
        ("Task networks", "A greedy frog"),
        ("Lessons", "Lesson 2: state machines"),
        ("Crowds", "Leaving by one door"),
    ] {
        desktop.click("Examples");
        desktop.click(topic);
        let [corner, _] = desktop.find(title);
        let has_picture = |screen: &Picture| {
            let is_above = |at: &glam::Vec2| {
                (0.0..180.0).contains(&(at.x - corner.x))
                    && (10.0..110.0).contains(&(corner.y - at.y))
            };
            (screen
                .find(|pixel| pixel.iter().any(|&it| it > 150))
                .into_iter()
                .filter(is_above)
                .count()
                > 50)
                .then_some(())
        };
        desktop.wait_for("its picture", has_picture);
        desktop.click(title);
        window.wait_for_title(&desktop, &format!("steerlab: {title}"));
        eventually("the menu to close", || (!desktop.shows("Open a file")).then_some(()));
    }
    desktop.xdotool("key 1 g");
    window.wait_for_title(&desktop, "steerlab: Through a maze");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn the_menu_opens_saves_and_reopens_files() {
    let desktop = Desktop::start();
    fs::create_dir(desktop.folder.path("class")).unwrap();
    desktop.folder.write("class/mine.toml", "title = 'Mine'\nscene = 'hunt'");
    desktop.folder.write("bad.toml", "scene = 'chess'");
    let click_all = |names: &[&str]| names.iter().for_each(|name| desktop.click(name));
    let window = desktop.open("");
    click_all(&["Examples", "Open a file", "bad.toml"]);
    desktop.wait_for_words("no scene `chess`");
    click_all(&["Examples", "Open a file", "class/", "mine.toml"]);
    window.wait_for_title(&desktop, "steerlab: Mine");
    click_all(&["Examples", "Save", "Save the run"]);
    desktop.wait_for_words("Saved steerlab-1.toml");
    window.quit(&desktop);

    let window = desktop.open("");
    click_all(&["Examples", "Open a file"]);
    assert!(desktop.find("Recent")[0].y < desktop.find("class/mine.toml")[0].y);
    desktop.click("class/mine.toml");
    window.wait_for_title(&desktop, "steerlab: Mine");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn a_picture_or_a_gif_from_the_window_has_the_choices_of_the_command_line() {
    let desktop = Desktop::start();
    desktop.folder.write(
        "s.toml",
        "scene = 'hunt'\nseed = 3\nselect = 0\nevents = [{ tick = 0, pause = true }]",
    );
    let window = desktop.open("s.toml");
    ["Examples", "Save", "Light", "Bare", "800 × 600", "Begin a GIF"]
        .into_iter()
        .for_each(|it| desktop.click(it));
    desktop.xdotool("key period period");
    let expected = desktop.folder.picture("s.toml --ticks 2 --theme light --bare --size 800x600");
    assert!(desktop.saved_picture(1) == expected);

    desktop.xdotool("key shift+c");
    let gif = eventually("the GIF", || File::open(desktop.folder.path("steerlab-1.gif")).ok());
    desktop.folder.stdout("run s.toml --ticks 2 --theme light --bare --size 800x600 --gif run.gif");
    let frames = |file| {
        Vec::from_iter(gif::Decoder::new(file).unwrap().into_iter().map(|it| it.unwrap().buffer))
    };
    assert!(frames(gif) == frames(File::open(desktop.folder.path("run.gif")).unwrap()));
    window.quit(&desktop);
}
