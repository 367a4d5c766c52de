//! The whole game: its screens, and the ways between them.

use egui::{Align2, Area, Context, Id, Order, Panel, Ui, ViewportCommand};
use lucide_icons::Icon;

use super::hud::MARGIN;
use super::menus::{Choice, LevelSelect, Menu, Thumbnails};
use super::playtest::Recorder;
use super::playthrough::Playthrough;
use super::presses::{Occasion, ignore_left_over_presses};
use super::round::Round;
use super::store::SharedStore;
use super::text::HeavyText;
use super::theme::{RADIUS, RoundButton, apply_look};
use super::{OptionCommand, Options, PlayerCommand, Speaker, Surround, input, lessons};
use crate::media::assets::Music;
use crate::media::sound::Sound;
use crate::ui::keys::take_shortcuts;
use crate::ui::theme::{self, DARK};
use crate::ui::{OverlayCommand, Overlays, ScenePainter, commands};

/// A larger window magnifies everything to look like one of this size.
const DESIGN_SIZE: egui::Vec2 = egui::vec2(900.0, 506.0);

/// Every screen fits this, on its side or upright. In a window that holds neither, everything shrinks.
const LEAST_SIZE: egui::Vec2 = egui::vec2(640.0, 360.0);
const BUTTON_GAP: f32 = 6.0;
const NOTE_SECONDS: f64 = 8.0;

pub(super) fn zoom_for(window: egui::Vec2) -> f32 {
    let fitting = (window / LEAST_SIZE).min_elem().max((window / LEAST_SIZE.yx()).min_elem());
    (window / DESIGN_SIZE).min_elem().max(fitting.clamp(0.4, 1.0))
}

commands! {
    WindowCommand {
        Back "Back" Undo2 [key Escape] "Pause, or leave a menu";
        Fullscreen "Full screen" Maximize [key F11] "Fill the screen, or stop filling it";
        Quit "Quit" Power [key F5, ctrl Q] "Close the game";
    }
}

pub enum Screen {
    Title,
    Levels(LevelSelect),
    Level(Box<Round>),
    /// Since when, by the window's clock.
    Ending(f64),
}

/// A menu over the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialog {
    /// A play-test begins by saying what it records.
    Notice,
    Settings,
    Credits,
    /// The question about a level, from its pause.
    Opinion,
}

pub struct PlayerApp {
    pub playthrough: Playthrough,
    pub screen: Screen,
    dialog: Option<Dialog>,
    /// What became of saving the results, and when, by the window's clock.
    note: Option<(String, f64)>,
    pub options: Options,
    store: SharedStore,
    speaker: Speaker,
    /// Those that start in this frame.
    sounds: Vec<Sound>,
    painter: ScenePainter,
    thumbnails: Thumbnails,
    overlays: Overlays,
}

impl PlayerApp {
    pub fn new(
        context: &Context,
        playthrough: Playthrough,
        mut round: Option<Round>,
        store: SharedStore,
        speaker: Speaker,
    ) -> Self {
        theme::install(context);
        apply_look(context, &playthrough.project.look, &playthrough.project.art);
        // A button works however long it is held, and though a thumb slips on it.
        context.options_mut(|options| {
            options.input_options.max_click_duration = f64::INFINITY;
            options.input_options.max_click_dist = input::THUMB_SLOP;
        });
        // A page has its own title and icon.
        #[cfg(not(web))]
        {
            let (project, title) = (&playthrough.project, playthrough.campaign.title.clone());
            context.send_viewport_cmd(ViewportCommand::Title(title));
            let icon = project
                .look
                .get(crate::project::LookKey::Icon)
                .and_then(|file| crate::ui::icon_of(&project.art, file));
            if let Some(icon) = icon {
                context.send_viewport_cmd(ViewportCommand::Icon(Some(icon.into())));
            }
        }
        let mut overlays = Overlays::default();
        // A sample that is opened by name is there to show the debug view.
        overlays.debug = round.as_ref().is_some_and(|round| round.session.is_sample());
        let dialog = playthrough.recorder.is_some().then_some(Dialog::Notice);
        if let Some(round) = &mut round {
            round.session.is_paused = dialog.is_some();
        }
        Self {
            playthrough,
            dialog,
            note: None,
            screen: round.map_or(Screen::Title, |round| Screen::Level(Box::new(round))),
            options: Options::load(&*store),
            store,
            speaker,
            sounds: Vec::new(),
            painter: ScenePainter::default(),
            thumbnails: Thumbnails::default(),
            overlays,
        }
    }

    fn occasion(&self, now: f64) -> Occasion {
        match &self.screen {
            Screen::Level(round)
                if !(round.is_in_menu || self.dialog.is_some() || round.has_end_card(now)) =>
            {
                round.session.occasion()
            }
            _ => Occasion::Menu,
        }
    }

    fn take_keys(&mut self, context: &Context) {
        if context.text_edit_focused() {
            return;
        }
        for command in take_shortcuts(context, WindowCommand::ALL, WindowCommand::info, false) {
            match command {
                WindowCommand::Back => self.choose(context, Choice::Back),
                WindowCommand::Quit => self.choose(context, Choice::Quit),
                WindowCommand::Fullscreen => {
                    let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
                    context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
                }
            }
        }
        for command in take_shortcuts(context, OptionCommand::ALL, OptionCommand::info, false) {
            self.options.toggle(command);
        }
        // A page goes to players, who are not to look behind the scenes.
        let overlays = if cfg!(web) { &[] } else { OverlayCommand::ALL };
        for command in take_shortcuts(context, overlays, OverlayCommand::info, false) {
            self.overlays.toggle(command);
        }
        let Screen::Level(round) = &self.screen else { return };
        // In a menu the arrows, Space and Enter work its buttons.
        let (is_in_menu, is_recorded) = (round.is_in_menu || round.end.is_some(), round.attempt.is_some());
        let is_allowed = |command: &PlayerCommand| match command {
            _ if self.dialog == Some(Dialog::Notice) => false,
            PlayerCommand::Restart => true,
            _ => !(is_in_menu || (is_recorded && command.bends_time())),
        };
        let commands: Vec<_> = PlayerCommand::ALL.iter().copied().filter(is_allowed).collect();
        for command in take_shortcuts(context, &commands, PlayerCommand::info, false) {
            match (command, &mut self.screen) {
                (PlayerCommand::Restart, _) => self.choose(context, Choice::Retry),
                (_, Screen::Level(round)) => round.session.run(command),
                _ => {}
            }
        }
    }

    fn choose(&mut self, context: &Context, choice: Choice) {
        context.request_repaint();
        if let Screen::Level(round) = &mut self.screen {
            round.keep_attempt(&mut self.playthrough);
        }
        let levels_at = |index| Screen::Levels(LevelSelect { index });
        match (choice, &mut self.screen) {
            (Choice::Settings, _) => self.dialog = Some(Dialog::Settings),
            (Choice::Credits, _) => self.dialog = Some(Dialog::Credits),
            (Choice::Comment, _) => self.dialog = Some(Dialog::Opinion),
            (Choice::SaveResults, _) => {
                let message = self.playthrough.recorder.as_mut().and_then(Recorder::save_results);
                self.note = message.map(|message| (message, context.time()));
            }
            (Choice::Back, Screen::Level(round)) if self.dialog == Some(Dialog::Notice) => {
                self.dialog = None;
                round.set_menu(false);
            }
            (Choice::Back, _) if self.dialog.is_some() => self.dialog = None,
            (Choice::Back, Screen::Level(round)) => round.set_menu(!round.is_in_menu),
            (Choice::Back, Screen::Levels(_) | Screen::Ending(_)) => self.screen = Screen::Title,
            (Choice::Levels, Screen::Level(round)) => self.screen = levels_at(round.index),
            (Choice::Levels, _) => self.screen = levels_at(self.playthrough.first_not_won()),
            (Choice::Play(index), _) => {
                if let Some(game) = self.playthrough.game(index) {
                    self.screen = Screen::Level(Box::new(Round::new(&self.playthrough, index, game, None)));
                }
            }
            (Choice::Retry, Screen::Level(round)) => {
                self.dialog = None;
                round.restart();
            }
            (Choice::Ending, _) => {
                self.screen = Screen::Ending(context.time());
                self.sounds.push(Sound::named("win"));
            }
            (Choice::Quit, _) => context.send_viewport_cmd(ViewportCommand::Close),
            (Choice::Back | Choice::Retry, _) => {}
        }
    }

    /// What lies under the menus. Returns what its buttons have chosen.
    fn scene_ui(&mut self, ui: &mut Ui) -> Option<Choice> {
        let Self { playthrough, painter, overlays, .. } = self;
        let Screen::Level(round) = &mut self.screen else {
            painter.begin_frame(&playthrough.project.art);
            let index = match &self.screen {
                Screen::Levels(select) => Some(playthrough.world_of(select.index).start),
                _ => None,
            };
            self.thumbnails.backdrop(ui, painter, playthrough, ui.content_rect(), index);
            return None;
        };
        painter.begin_frame(&round.session.project.art);
        if overlays.debug || overlays.load {
            let bar =
                Panel::bottom("legend").frame(DARK.bar_frame()).exact_size(24.0).show_separator_line(false);
            bar.show(ui, |ui| ui.horizontal_centered(|ui| overlays.legend_ui(ui)));
        }
        round.session.surround = Surround {
            corner: egui::vec2(4.0 * RADIUS + BUTTON_GAP, 2.0 * RADIUS),
            untitled: format!("Level {}", playthrough.number(round.index)),
        };
        let viewport = round.session.show(ui, painter, *overlays, self.options).viewport;
        self.sounds.append(&mut round.session.sounds);
        if self.dialog == Some(Dialog::Notice) {
            return None;
        }
        round.follow(playthrough, ui.time());
        if !round.is_replay {
            for id in &round.session.learnt {
                playthrough.progress.learn(id);
            }
        }
        if round.is_in_menu || round.has_end_card(ui.time()) {
            return None;
        }
        round.session.hud_ui(ui, painter, &viewport);
        if !round.is_replay {
            lessons::show(ui, painter, &round.session, &viewport, &playthrough.progress);
        }
        let corner = viewport.screen.shrink(MARGIN).right_top() + egui::vec2(-RADIUS, RADIUS);
        let retry = round.session.layout.is_some().then_some(("Retry", Icon::RotateCcw, Choice::Retry));
        let buttons =
            [("Pause", Icon::Pause, Choice::Back)].into_iter().chain(retry).filter(|_| round.end.is_none());
        let mut choice = None;
        for (index, (name, icon, meaning)) in buttons.enumerate() {
            let centre = corner - egui::vec2(index as f32 * (2.0 * RADIUS + BUTTON_GAP), 0.0);
            choice =
                RoundButton::new(name, icon).was_pressed_in_game(ui, centre).then_some(meaning).or(choice);
        }
        choice
    }

    /// The last press `is_left_over` if it was meant for what came before the menu.
    fn menu_ui(&mut self, ui: &Ui, is_left_over: bool) -> Option<Choice> {
        let Self { playthrough, painter, thumbnails, sounds, options, .. } = self;
        match (self.dialog, &mut self.screen) {
            (Some(Dialog::Notice), _) => Menu::show(ui, "notice", sounds, |menu| menu.notice(playthrough)),
            (Some(Dialog::Settings), _) => Menu::show(ui, "settings", sounds, |menu| menu.settings(options)),
            (Some(Dialog::Credits), _) => Menu::show(ui, "credits", sounds, |menu| menu.credits(playthrough)),
            (Some(Dialog::Opinion), Screen::Level(round)) => {
                Menu::show(ui, "opinion", sounds, |menu| menu.opinion_alone(round, playthrough))
            }
            (_, Screen::Title) => Menu::show(ui, "title", sounds, |menu| menu.title(playthrough, painter)),
            (_, Screen::Levels(select)) => {
                Menu::show(ui, "levels", sounds, |menu| select.show(menu, playthrough, painter, thumbnails))
            }
            (_, Screen::Ending(since)) => {
                Menu::show(ui, "ending", sounds, |menu| menu.ending(playthrough, painter, *since))
            }
            (_, Screen::Level(round)) if round.is_in_menu => Menu::show(ui, "pause", sounds, |menu| {
                menu.pause(&round.session, round.attempt.is_some(), playthrough)
            }),
            (_, Screen::Level(round)) if round.end.is_some() => Menu::show(ui, "end", sounds, |menu| {
                menu.ignores_presses = is_left_over;
                menu.end_card(round, playthrough);
            }),
            (_, Screen::Level(_)) => None,
        }
    }

    fn note_ui(&mut self, context: &Context) {
        self.note.take_if(|(_, since)| context.time() > *since + NOTE_SECONDS);
        let Some((note, _)) = &self.note else { return };
        let screen = context.content_rect();
        let area = Area::new(Id::unique("note")).order(Order::Tooltip).interactable(false);
        area.fixed_pos(screen.min).show(context, |ui| {
            ui.allocate_space(screen.size());
            let note = HeavyText::new(note, 14.0).within(screen.width().min(600.0) - 48.0, 4);
            note.on_card(ui, Align2::CENTER_TOP, screen.center_top() + egui::vec2(0.0, 6.0));
        });
        context.request_repaint_after_secs(1.0);
    }
}

impl eframe::App for PlayerApp {
    /// This runs also while nothing is drawn.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let is_away = context
            .input(|input| input.viewport().occluded == Some(true) || input.viewport().close_requested());
        if let Screen::Level(round) = &mut self.screen
            && is_away
            && round.end.is_none()
            && !round.is_in_menu
        {
            round.leave_unattended(&mut self.playthrough);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame_ui(ui);
    }
}

impl PlayerApp {
    pub fn frame_ui(&mut self, ui: &mut Ui) {
        let (context, before) = (&ui.ctx().clone(), self.options);
        let zoom = zoom_for(context.viewport_rect().size() * context.zoom_factor());
        if (zoom - context.zoom_factor()).abs() > 0.01 {
            context.set_zoom_factor(zoom);
        }
        let is_left_over =
            !context.text_edit_focused() && ignore_left_over_presses(context, self.occasion(context.time()));
        self.take_keys(context);
        let chosen = self.scene_ui(ui);
        if let Some(choice) = self.menu_ui(ui, is_left_over).or(chosen) {
            self.choose(context, choice);
        }
        self.note_ui(context);
        let (art, music) = match &self.screen {
            Screen::Level(round) => (&round.session.project.art, Music::Level),
            _ => (&self.playthrough.project.art, Music::Menus),
        };
        self.speaker.play(&art.sounds, self.options, music, std::mem::take(&mut self.sounds));
        self.options.keep(before, &*self.store);
    }
}
