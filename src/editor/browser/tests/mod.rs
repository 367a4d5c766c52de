//! A tab's stories, with a page and workers that need no browser. Every job crosses to its worker as bytes.

mod projects;
mod tasks;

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
