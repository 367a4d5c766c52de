//! A tab's stories, with a page and workers that need no browser. Every job crosses to its worker as bytes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::{Key, Modifiers, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;
use pollster::FutureExt as _;

use super::app::{BrowserApp, Screen};
use super::messages::{FromPage, Listed, StoreFailure, Summary, ToPage, Visit};
use crate::analysis::{Cancellation, DEFAULT_BUDGET, Population, Target, Verdicts};
use crate::editor::commands::{Command, Commands, FileCommand, SolverCommand, ViewCommand};
use crate::editor::jobs::{Reply, WorkerPool, Workers, serve};
use crate::editor::preferences::DrawerTab;
use crate::editor::state::Editor;
use crate::storage::{Content, Entries, Storage, unzip};
use crate::testing::{CATCHING, PLACING, game, level, scripted_results};

const PLAYERS: usize = 16;
const EASY: &str = "birds 1\npig 1050 560 0 radius=80 body=static health=1\n";
const DISC: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle cx="32" cy="32" r="24"/></svg>"#;

#[derive(Default)]
struct Threads(Mutex<Vec<Arc<Cancellation>>>);

impl WorkerPool for Threads {
    fn start(&self, task: Vec<u8>, _: bool, replies: Sender<Reply>) -> u32 {
        let (mut jobs, cancellation) = (self.0.lock().unwrap(), Arc::<Cancellation>::default());
        jobs.push(cancellation.clone());
        std::thread::spawn(move || {
            let send = |reply| replies.send(reply).unwrap_or_default();
            let served = serve(&task, &cancellation, &|progress| send(Reply::Progress(progress))).block_on();
            send(served.map_or_else(|error| Reply::Failed(error.to_string()), |()| Reply::Done));
        });
        jobs.len() as u32 - 1
    }

    fn cancel(&self, job: u32) {
        self.0.lock().unwrap()[job as usize].cancel();
    }
}

struct Stored {
    summary: Summary,
    owner: usize,
    files: BTreeMap<PathBuf, Content>,
}

#[derive(Default)]
struct Profile {
    projects: BTreeMap<String, Stored>,
    failure: Option<StoreFailure>,
    /// Each with the project that it would come back to.
    tabs: Vec<(Sender<FromPage>, Option<String>)>,
    /// Those that the page would carry out by itself.
    others: Vec<ToPage>,
}

impl Profile {
    fn listed(&self, tab: usize) -> Vec<Listed> {
        let listed = |stored: &Stored| Listed {
            summary: stored.summary.clone(),
            edited: "today".into(),
            is_ours: stored.owner == tab,
        };
        self.projects.values().map(listed).collect()
    }

    fn obey(&mut self, tab: usize, message: ToPage) {
        let answer = match message {
            ToPage::Load { id, claims } => {
                let stored = self.projects.get_mut(&id).unwrap();
                stored.owner = if claims { tab } else { stored.owner };
                Some(FromPage::Loaded { entries: stored.files.clone().into_iter().collect(), id })
            }
            ToPage::Store { summary, is_new, entries } => {
                let id = summary.id.clone();
                let is_taken = !is_new && self.projects.get(&id).is_none_or(|stored| stored.owner != tab);
                let failure = self.failure.or(is_taken.then_some(StoreFailure::Taken));
                if failure.is_none() {
                    let mut files = self.projects.remove(&id).map(|stored| stored.files).unwrap_or_default();
                    files.extend(entries);
                    files.retain(|_, content| *content != Content::Nothing);
                    self.projects.insert(id.clone(), Stored { summary, owner: tab, files });
                }
                Some(FromPage::Stored { id, failure })
            }
            ToPage::Delete { id } => {
                for (events, _) in &self.tabs {
                    events.send(FromPage::Deleted(id.clone())).unwrap_or_default();
                }
                self.projects.remove(&id).and(None)
            }
            ToPage::Resume { id } => return self.tabs[tab].1 = id,
            message => return self.others.push(message),
        };
        let lists = (0..self.tabs.len()).map(|other| (other, FromPage::Listed(self.listed(other))));
        for (tab, event) in answer.map(|answer| (tab, answer)).into_iter().chain(lists) {
            self.tabs[tab].0.send(event).unwrap_or_default();
        }
    }
}

struct Tab {
    harness: Harness<'static, BrowserApp>,
    profile: Rc<RefCell<Profile>>,
    number: usize,
}

impl Tab {
    fn first() -> Self {
        Self::visit(Rc::default(), Visit::default())
    }

    fn with(files: &[(&str, &str)]) -> Self {
        let mut tab = Self::first();
        tab.drop_files(files.iter().map(|(path, text)| (Path::new("game").join(path), text.as_bytes())));
        tab
    }

    fn visit(profile: Rc<RefCell<Profile>>, visit: Visit) -> Self {
        let ((sender, events), number, shared) = (channel(), profile.borrow().tabs.len(), profile.clone());
        profile.borrow_mut().tabs.push((sender, None));
        let visit = Visit {
            projects: profile.borrow().listed(number),
            players: Some(PLAYERS),
            address: "here".into(),
            ..visit
        };
        let harness =
            Harness::builder().with_size(vec2(1280.0, 720.0)).with_step_dt(0.05).build_eframe(|creation| {
                Workers(Arc::new(Threads::default())).put_in_force(&creation.egui_ctx);
                let page = Rc::new(move |message| shared.borrow_mut().obey(number, message));
                BrowserApp::new(&creation.egui_ctx, page, events, visit)
            });
        let mut tab = Self { harness, profile, number };
        tab.frames();
        tab
    }

    fn reloaded(self) -> Self {
        let resumed = self.profile.borrow().tabs[self.number].1.clone();
        Self::visit(self.profile, Visit { resumed, ..Visit::default() })
    }

    fn frames(&mut self) -> &mut Self {
        self.harness.run_steps(4);
        self
    }

    fn wait_until(&mut self, is_there: impl Fn(&mut Editor) -> bool) -> &mut Self {
        let end = Instant::now() + Duration::from_secs(300);
        while !is_there(self.frames().editor()) {
            assert!(Instant::now() < end && !self.notice().contains("fault"), "{}", self.notice());
            std::thread::sleep(Duration::from_millis(20));
        }
        self
    }

    fn editor(&mut self) -> &mut Editor {
        self.harness.state_mut().editor.as_mut().unwrap()
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.frames()
    }

    fn run(&mut self, command: impl Into<Command>) -> &mut Self {
        let (context, editor) = (self.harness.ctx.clone(), self.editor());
        let mut commands = Commands::new(editor.command_state());
        commands.send(command);
        editor.run_all(&context, commands);
        self.frames()
    }

    fn tell(&mut self, event: FromPage) -> &mut Self {
        self.profile.borrow().tabs[self.number].0.send(event).unwrap();
        self.frames()
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.tell(FromPage::Pasted(text.into()))
    }

    fn drop_files<'a>(
        &mut self,
        files: impl IntoIterator<Item = (impl Into<PathBuf>, &'a [u8])>,
    ) -> &mut Self {
        self.tell(FromPage::Dropped(
            files.into_iter().map(|(path, bytes)| (path.into(), Content::File(bytes.into()))).collect(),
        ))
    }

    fn notice(&mut self) -> String {
        self.harness.state_mut().notices().newest().map(|notice| notice.text.clone()).unwrap_or_default()
    }

    fn text(&mut self) -> String {
        self.editor().workspace.tab().document.level().to_text()
    }

    /// Of each project that has the file.
    fn stored(&self, path: &str) -> Vec<String> {
        let text = |stored: &Stored| match stored.files.get(Path::new(path))? {
            Content::File(bytes) => String::from_utf8(bytes.clone()).ok(),
            _ => None,
        };
        self.profile.borrow().projects.values().filter_map(text).collect()
    }

    fn folders(&self) -> Vec<String> {
        let mut folders: Vec<_> =
            self.profile.borrow().projects.values().map(|stored| stored.summary.folder.clone()).collect();
        folders.sort();
        folders
    }

    fn last<T>(&self, of: impl Fn(&ToPage) -> Option<T>) -> T {
        self.profile.borrow().others.iter().rev().find_map(of).unwrap()
    }

    fn downloaded(&self) -> (String, Vec<u8>) {
        self.last(|message| {
            if let ToPage::Download { name, bytes } = message {
                Some((name.clone(), bytes.clone()))
            } else {
                None
            }
        })
    }

    fn is_on_start_page(&self) -> bool {
        matches!(self.harness.state().screen, Screen::Start)
    }
}

fn file_in(entries: &Entries, path: &str) -> String {
    let found = entries.iter().find(|(own, _)| own == Path::new(path));
    let Some((_, Content::File(bytes))) = found else { panic!("no {path}") };
    String::from_utf8(bytes.clone()).unwrap()
}

#[test]
fn every_edit_is_stored_at_once_and_a_reload_comes_back_to_it() {
    let mut tab = Tab::first();
    assert!(tab.notice().starts_with("Press Play") && tab.text().contains("A hut"));
    assert!(tab.paste("bush 1 2 0").stored("levels/level1.txt")[0].contains("bush"));
    tab.harness.key_press_modifiers(Modifiers::ALT, Key::N);
    assert!(tab.frames().stored("levels/level2.txt").is_empty());
    assert!(tab.paste("wood-box 1 2 0").stored("levels/level2.txt")[0].contains("wood-box"));
    tab.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    assert!(!tab.frames().stored("levels/level2.txt")[0].contains("wood-box"));
    assert!(tab.harness.state_mut().can_leave() && tab.reloaded().text().contains("bush"));
}

#[test]
fn a_project_leaves_as_a_zip_and_comes_back_as_another_byte_for_byte() {
    let files = [("levels/a.txt", "\u{feff}pig 1 2 0\r\n"), (".notes/x", "mine"), ("assets/disc.svg", DISC)];
    let mut tab = Tab::with(&files);
    let (name, zip) = tab.click("Download project").downloaded();
    let entries = unzip(&zip).unwrap();
    assert!(
        name == "game.zip"
            && files.iter().all(|(path, text)| file_in(&entries, &format!("game/{path}")) == *text)
    );
    tab.drop_files([("game (1).zip", &zip[..])]);
    assert_eq!(tab.stored("levels/a.txt"), [files[0].1; 2]);

    assert!(tab.drop_files([("cut.zip", &zip[..99])]).notice().starts_with("cut.zip is damaged"));
    tab.click("Your projects").click("Copy game").click("Delete game-2").click("Delete");
    assert_eq!(tab.folders(), ["game", "game-3", "my-game"]);
    assert_eq!(tab.click("Download game-3").downloaded().0, "game-3.zip");
    assert!(tab.click("Open my-game").text().contains("A hut"));
}

#[test]
fn what_is_dropped_joins_the_open_project_and_exports_are_downloads() {
    let mut tab = Tab::with(&[("project.ron", r#"(id: "test")"#), ("levels/a.txt", EASY)]);
    assert_eq!(tab.drop_files([("a.txt", EASY.as_bytes())]).stored("levels/a-2.txt"), [EASY]);
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="64" tileheight="64"><tileset firstgid="1" source="set.tsx"/><layer name="a" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;
    let set = r#"<tileset name="set" tilewidth="64" tileheight="64" tilecount="1" columns="1"><image source="set.svg" width="64" height="64"/></tileset>"#;
    tab.drop_files(
        [("map.tmx", map), ("set.tsx", set), ("set.svg", DISC)].map(|(name, text)| (name, text.as_bytes())),
    );
    assert!(tab.stored("levels/map.txt")[0].contains("@row") && tab.editor().panels.import.is_none());
    tab.drop_files([("win.ogg", &b"old"[..])]).drop_files([("sounds/win.ogg", &b"new"[..])]);
    let assets = tab.editor().workspace.project().project.root().unwrap().join("assets");
    assert!(
        tab.stored("assets/win.ogg") == ["new"]
            && tab
                .editor()
                .workspace
                .storage
                .list(&assets)
                .unwrap()
                .iter()
                .any(|path| path.to_string_lossy().contains(".win.ogg.replaced"))
    );
    assert!(
        tab.drop_files([("papers/a.pdf", &b"%PDF"[..])])
            .notice()
            .starts_with("papers has files that are no levels")
    );
    let art = Storage::in_memory([("art/disc.svg", DISC)]).zip(Path::new("art")).unwrap();
    assert_eq!(
        tab.drop_files([("art.zip", &art[..])]).click("Import 1 picture").stored("assets/disc.svg"),
        [DISC]
    );

    let (name, page) = tab.run(FileCommand::ExportWeb).click("Export").downloaded();
    assert!(name == "game.html" && String::from_utf8(page).unwrap().contains("receive(\"game\""));
    assert!(tab.notice().starts_with("Exported 3 levels to game.html") && tab.stored("game.html").is_empty());
    let (name, zip) = tab.run(FileCommand::ExportProject).click("Export").downloaded();
    assert!(name == "export.zip" && file_in(&unzip(&zip).unwrap(), "export/levels/a.json").contains("pig"));
    assert_eq!(tab.folders(), ["game", "my-game"]);
}

#[test]
fn all_of_a_project_is_stored_even_if_it_is_called_as_one_of_its_parts() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("a.txt", zip::write::SimpleFileOptions::default()).unwrap();
    let mut tab = Tab::first();
    tab.drop_files([("levels.zip", &zip.finish().unwrap().into_inner()[..])]);
    tab.drop_files([("disc.svg", DISC.as_bytes())]).click("Import 1 picture");
    assert!(tab.folders() == ["levels-2", "my-game"] && tab.stored("assets/disc.svg") == [DISC]);
}

#[test]
fn a_copy_of_the_examples_is_a_game_of_its_own() {
    let mut tab = Tab::first();
    let project = tab.click("Your projects").click("Start from the examples").editor().workspace.project();
    assert!(project.cards().len() > 30 && project.project.problems().next().is_none());
    assert_ne!(project.campaign().id, crate::project::Project::built_in().campaign(Vec::new()).id);
}

#[test]
fn two_tabs_never_overwrite_each_other() {
    let mut first = Tab::first();
    let mut second = Tab::visit(first.profile.clone(), Visit::default());
    assert!(second.is_on_start_page());
    second.click("Open my-game").paste("bush 1 2 0");
    assert!(first.frames().is_on_start_page() && first.notice().starts_with("Another tab"));

    // This one is edited before it hears that the other has taken the project back.
    first.click("Open my-game");
    let context = second.harness.ctx.clone();
    second.editor().take_pasted(&context, "wood-box 1 2 0");
    assert!(second.frames().notice().contains("in a copy") && second.folders() == ["my-game", "my-game-2"]);
    let mut stored = first.paste("glass-post 1 2 0").stored("levels/level1.txt");
    stored.sort_by_key(|text| text.contains("wood-box"));
    let has = |text: &String| ["bush", "glass-post", "wood-box"].map(|name| text.contains(name));
    assert_eq!(stored.iter().map(has).collect::<Vec<_>>(), [[true, true, false], [true, false, true]]);
}

#[test]
fn an_open_project_outlasts_a_cleared_storage_but_not_its_deletion() {
    let mut tab = Tab::first();
    tab.paste("bush 1 2 0").profile.borrow_mut().projects.clear();
    assert!(tab.tell(FromPage::Listed(Vec::new())).notice().contains("cleared"));
    assert!(tab.stored("levels/level1.txt")[0].contains("bush") && tab.folders() == ["my-game"]);
    Tab::visit(tab.profile.clone(), Visit::default()).click("Delete my-game").click("Delete");
    assert!(tab.frames().is_on_start_page() && tab.folders().is_empty());
}

#[test]
fn while_storage_fails_the_work_stays_and_can_be_downloaded() {
    let mut tab = Tab::first();
    tab.profile.borrow_mut().failure = Some(StoreFailure::Full);
    assert!(
        tab.paste("bush 1 2 0").notice().contains("storage is full") && !tab.harness.state_mut().can_leave()
    );
    let zip = tab
        .click("Your projects")
        .click("New project")
        .click("Your projects")
        .click("Download my-game")
        .downloaded()
        .1;
    assert!(file_in(&unzip(&zip).unwrap(), "my-game/levels/level1.txt").contains("bush"));

    tab.click("Open my-game").profile.borrow_mut().failure = None;
    tab.harness.run_steps(120);
    assert!(
        tab.stored("levels/level1.txt").iter().any(|text| text.contains("bush")) && tab.folders().len() == 2
    );
    assert!(tab.harness.state_mut().can_leave() && !tab.editor().is_unkept);
}

#[test]
fn a_link_plays_at_once_and_touches_no_project_until_it_is_remixed() {
    let prefabs = r#"(prefabs: {"melon": (extends: "pig")})"#;
    let text = "@level title=\"<b>Melons\"\nmelon 960 618 0 # Secret\n";
    let mut maker =
        Tab::with(&[("levels/a.txt", text), ("prefabs/a.ron", prefabs), ("assets/disc.svg", DISC)]);
    let link = maker
        .click("Copy link")
        .last(|message| if let ToPage::Copy { text } = message { Some(text.clone()) } else { None });
    let visit =
        |fragment: &str| Tab::visit(Rc::default(), Visit { fragment: fragment.into(), ..Visit::default() });
    let fragment = link.strip_prefix("here#").unwrap();

    let mut friend = visit(fragment);
    assert!(friend.folders().is_empty());
    assert_eq!(friend.click("Remix").text(), "@level title=\"<b>Melons\"\nmelon 960 618 0\n");
    assert!(friend.folders() == ["b-melons"] && friend.stored("prefabs/project.ron")[0].contains("melon"));
    let mut unlucky = visit(&fragment[..fragment.len() - 9]);
    assert!(unlucky.notice().contains("damaged") && unlucky.folders().is_empty());

    assert!(maker.paste("bush 1 2 0 sprite=disc.svg").click("Copy link").notice().contains("`disc.svg`"));
    assert_eq!(maker.click("Export for the web…").click("Export").downloaded().0, "game.html");
}

#[test]
fn workers_give_the_verdicts_that_the_command_line_does() {
    let mut tab = Tab::with(&[("levels/a.txt", PLACING)]);
    tab.run(ViewCommand::Shots).wait_until(|editor| {
        let analysis = &editor.workspace.tab().analysis;
        analysis.mapped.value.is_some() && !analysis.is_running()
    });
    let (verdicts, alone) =
        (Verdicts::new(&level(PLACING), &game(PLACING), &Default::default()), Cancellation::default());
    let rating = verdicts.rating(Population::of(PLAYERS), &alone, |_| {}).block_on();
    let solution =
        verdicts.solution(DEFAULT_BUDGET, level(PLACING).stored_moves(), &alone, |_| {}).block_on();
    let analysis = &tab.editor().workspace.tab().analysis;
    assert_eq!(
        (analysis.rated.value.as_ref(), &analysis.solved.value.as_ref().unwrap().solution),
        (Some(&rating), &solution)
    );

    // What they have found comes back to the page's cache, and goes with the next task.
    let key = crate::analysis::LevelKey::of(&level(PLACING), game(PLACING).catalog());
    assert_eq!(tab.editor().cache.files_about(&[key]).unwrap().1.len(), 2);
    tab.run(FileCommand::Levels).wait_until(|editor| editor.workspace.project().analysis.verdicts.len() == 1);
    assert_eq!(
        tab.editor().workspace.project().analysis.verdicts.values().next().unwrap().rating(),
        Some(&rating)
    );
}

#[test]
fn workers_tune_vary_and_sweep() {
    let mut tab = Tab::with(&[(
        "levels/a.txt",
        &format!(
            "# Mine

{CATCHING}"
        ),
    )]);
    tab.editor().preferences.drawer = Some(DrawerTab::Sweep);
    tab.wait_until(|editor| {
        editor.workspace.tab().analysis.sweeping.as_ref().is_some_and(|sweep| sweep.difficulties[0].is_some())
    });

    tab.editor().workspace.tab_mut().analysis.tuning.target = Target::difficulty(0.75);
    tab.run(SolverCommand::Tune).run(SolverCommand::Tune).wait_until(|editor| {
        editor.workspace.tab().analysis.tuning.result.as_ref().is_some_and(|tuned| tuned.progress == 1.0)
    });
    let open = tab.editor().workspace.tab();
    let suggested = &open.analysis.tuning.result.as_ref().unwrap().suggestions[0].level;
    let changed = suggested.differences_from(open.document.level());
    assert!(
        !changed.is_empty() && changed.iter().all(|id| suggested.object(*id).is_some()),
        "{}",
        suggested.to_text()
    );

    tab.run(SolverCommand::CancelSolving).editor().workspace.tab_mut().analysis.variations.count = 2;
    tab.run(SolverCommand::MakeVariations).wait_until(|editor| {
        editor
            .workspace
            .tab()
            .analysis
            .variations
            .result
            .as_ref()
            .is_some_and(|result| result.progress == 1.0)
    });
    tab.editor().workspace.keep_variations();
    assert!(tab.frames().stored("levels/a-01.txt")[0].contains("# Mine"));
}

#[test]
fn workers_replay_a_play_test() {
    let results = scripted_results("one", &[("a", EASY, "80:0.2"), ("a", EASY, "30:0.8")]).to_text();
    let zip = Storage::in_memory([("mail/one.playtest.txt", results)]).zip(Path::new("mail")).unwrap();
    let mut tab = Tab::with(&[("project.ron", r#"(id: "test")"#), ("levels/a.txt", EASY)]);
    tab.drop_files([("mail.zip", &zip[..])])
        .wait_until(|editor| editor.workspace.tab().playtests.report.is_some());
    let report = tab.editor().workspace.tab().playtests.report.clone().unwrap();
    assert_eq!((report.figures.attempts, report.figures.winners), (2, 1));
    tab.run(SolverCommand::AttemptsAgain)
        .wait_until(|editor| editor.workspace.tab().playtests.wins_again == Some(vec![false, true]));
    assert_eq!(tab.frames().stored("playtests/.cache/.gitignore"), ["*\n"]);
}
