//! The real program in a real window, when things go wrong.
//!
//! These need Xvfb, xdotool and user namespaces, so they are ignored unless asked for, as .ci/run does.

use std::io::{BufRead as _, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::project;

const BOX: &str = "wood-box 400 300 0\n";
const NUDGED: &str = "wood-box 401 300 0\n";

/// Killed outright when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if let Err(error) = self.0.kill().and_then(|()| self.0.wait()) {
            eprintln!("a process could not be ended: {error}");
        }
    }
}

struct Desktop {
    display: String,
    _server: Running,
}

fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Some(result) => return result,
            None => assert!(started.elapsed() < Duration::from_secs(60), "waited in vain for {what}"),
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Running(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("Xvfb is needed"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(arguments)
            .output()
            .expect("xdotool is needed");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Opens `levels/a.txt`, after running the shell commands `setup` with mounts of its own.
    fn open(&self, folder: &Path, setup: &str) -> Running {
        let mut command = Command::new("unshare");
        command.args([
            "--map-root-user",
            "--mount",
            "sh",
            "-ec",
            &format!("{setup}\nexec \"$0\" levels/a.txt"),
            env!("CARGO_BIN_EXE_topple"),
        ]);
        command.current_dir(folder).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        let editor = Running(
            command
                .env("XDG_CONFIG_HOME", folder.join("user"))
                .env("XDG_CACHE_HOME", folder.join("cache"))
                .env("XDG_STATE_HOME", folder.join("user"))
                .spawn()
                .unwrap(),
        );
        let window = wait_for("the window", || self.titled(&editor, "^a - Topple"));
        self.xdotool(&["windowfocus", "--sync", &window]);
        editor
    }

    fn titled(&self, editor: &Running, title: &str) -> Option<String> {
        self.xdotool(&[
            "search",
            "--all",
            "--onlyvisible",
            "--pid",
            &editor.0.id().to_string(),
            "--name",
            title,
        ])
    }

    /// Slowly, so that each key has a frame of its own even on a busy machine.
    fn keys(&self, keys: &[&str]) {
        for key in keys {
            self.xdotool(&["key", key, "sleep", "1.5"]);
        }
    }

    fn is_modified(&self, editor: &Running) -> bool {
        self.titled(editor, r"^a \*").is_some()
    }
}

fn has_recovery_copy(folder: &Path, text: &str) -> bool {
    let mut files = walkdir::WalkDir::new(folder.join("user/topple/recovery")).into_iter().flatten();
    files.any(|entry| {
        entry.path().extension() == Some("ron".as_ref())
            && std::fs::read_to_string(entry.path().with_extension("txt")).is_ok_and(|copy| copy == text)
    })
}

#[test]
#[ignore = "needs Xvfb, xdotool and user namespaces"]
fn work_survives_a_hard_kill() {
    let (desktop, folder) = (Desktop::start(), project(&[("levels/a.txt", BOX)]));
    let level = || std::fs::read_to_string(folder.path().join("levels/a.txt")).unwrap();
    let editor = desktop.open(folder.path(), "");
    desktop.keys(&["ctrl+a", "Right"]);
    wait_for("the recovery copy", || has_recovery_copy(folder.path(), NUDGED).then_some(()));
    drop(editor);
    assert_eq!(level(), BOX);

    let editor = desktop.open(folder.path(), "");
    desktop.keys(&["ctrl+shift+p"]);
    desktop.xdotool(&["type", "restore"]);
    desktop.keys(&["Return"]);
    wait_for("the restored level", || desktop.is_modified(&editor).then_some(()));
    desktop.keys(&["ctrl+s"]);
    wait_for("the save", || (level() == NUDGED).then_some(()));
}

/// A save fails under `breakage` and loses nothing, and works after `repair`.
fn a_save_fails_and_then_succeeds(breakage: &str, repair: &str) {
    let (desktop, folder) = (Desktop::start(), project(&[("a.txt", BOX)]));
    let editor = desktop.open(
        folder.path(),
        &format!("mkdir levels; mount -t tmpfs -o size=64k none levels; cp a.txt levels; {breakage}"),
    );
    let inside = |script: &str| {
        let target = editor.0.id().to_string();
        let output = Command::new("nsenter")
            .args(["-t", &target, "-U", "-m", "-w", "--preserve-credentials", "sh", "-ec", script])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    // Keys are taken in order, so once the second nudge is copied the save has been tried.
    desktop.keys(&["ctrl+a", "shift+Right", "ctrl+s", "ctrl+z", "Right"]);
    wait_for("the recovery copy", || has_recovery_copy(folder.path(), NUDGED).then_some(()));
    assert!(desktop.is_modified(&editor));
    assert_eq!(inside("cat levels/a.txt; ls -A levels | grep -v filler"), format!("{BOX}a.txt\n"));

    inside(repair);
    desktop.keys(&["ctrl+s"]);
    wait_for("the save", || (inside("cat levels/a.txt") == NUDGED).then_some(()));
}

#[test]
#[ignore = "needs Xvfb, xdotool and user namespaces"]
fn a_full_disk_loses_nothing() {
    a_save_fails_and_then_succeeds("cat /dev/zero > levels/filler 2> /dev/null || true", "rm levels/filler");
}

#[test]
#[ignore = "needs Xvfb, xdotool and user namespaces"]
fn a_read_only_folder_loses_nothing() {
    a_save_fails_and_then_succeeds("mount -o remount,bind,ro levels", "mount -o remount,bind,rw levels");
}
