//! One level as the game around it sees it: being played, paused, or over.

use super::playtest::AttemptInPlay;
use super::playthrough::Playthrough;
use super::progress::Best;
use super::{Entry, PlayerCommand, Playlist, Session};
use crate::playback::{Script, Timeline};
use crate::runtime::game::{Game, Outcome};

/// Behind the end card the game runs on this long, and then rests even if something never would.
const LAST_SECONDS: f64 = 4.0;

/// In seconds: how long the wreckage is left in view.
pub const CARD_DELAY: f64 = 0.7;

/// How a level ended.
pub struct End {
    /// `None` for a loss.
    pub win: Option<Best>,
    pub best_before: Option<Best>,
    /// When, by the window's clock.
    pub at: f64,
    /// How many of the end card's sounds have been played.
    pub sounds_played: usize,
}

pub struct Round {
    pub index: usize,
    pub session: Session,
    pub is_in_menu: bool,
    pub end: Option<End>,
    /// What a replay wins is not the player's.
    pub is_replay: bool,
    /// Only in a play-test.
    pub attempt: Option<AttemptInPlay>,
}

impl Round {
    pub fn new(playthrough: &Playthrough, index: usize, game: Game, script: Option<Script>) -> Self {
        let source = &playthrough.campaign.levels[index].source;
        let project = playthrough.project.for_source(source);
        let playlist = Playlist { entries: vec![Entry::Stored(source.clone())], current: 0 };
        let is_replay = script.is_some();
        let session = Session::new(project, playlist, Timeline::new(game, script));
        let is_recorded = playthrough.recorder.is_some() && playthrough.can_be_won(index) && !is_replay;
        let attempt = is_recorded.then(|| AttemptInPlay::new(playthrough.progress.level(index).clone()));
        Self { index, session, is_in_menu: false, end: None, is_replay, attempt }
    }

    /// Stores the attempt as it stands, before it is left.
    pub fn keep_attempt(&mut self, playthrough: &mut Playthrough) {
        if let (Some(attempt), Some(recorder)) = (&mut self.attempt, &mut playthrough.recorder) {
            attempt.keep(recorder, &self.session.timeline);
        }
    }

    pub fn restart(&mut self) {
        self.set_menu(false);
        self.session.run(PlayerCommand::Restart);
        self.attempt = self.attempt.take().map(|attempt| AttemptInPlay::new(attempt.level));
    }

    /// Notices the end of the game, and keeps a win at once.
    pub fn follow(&mut self, playthrough: &mut Playthrough, now: f64) {
        // The keys that switch samples put another level in this one's place.
        self.attempt.take_if(|_| self.session.level_changes > 0);
        if let (Some(attempt), Some(recorder)) = (&mut self.attempt, &mut playthrough.recorder) {
            attempt.follow(recorder, &self.session.timeline, now, self.is_in_menu);
        }
        let game = self.session.game();
        self.is_replay &= game.steps() > 0 || self.session.timeline.is_scripted();
        if game.outcome() == Outcome::Playing {
            self.end = None;
        } else if let Some(end) = &self.end {
            self.session.is_paused |= now - end.at > LAST_SECONDS;
        } else {
            // A level that sets no scores for its stars gives all three.
            let stars = game.stars().unwrap_or(3);
            let win = (game.outcome() == Outcome::Won).then_some(Best { score: game.score(), stars });
            self.end =
                Some(End { win, best_before: playthrough.best(self.index), at: now, sounds_played: 0 });
            if let Some(win) = win.filter(|_| !self.is_replay) {
                playthrough.progress.add_win(self.index, win);
            }
        }
    }

    /// No frame is drawn while the window is hidden, so the attempt's clock is stopped here.
    pub fn leave_unattended(&mut self, playthrough: &mut Playthrough) {
        self.set_menu(true);
        self.keep_attempt(playthrough);
        if let Some(attempt) = &mut self.attempt {
            attempt.stop_clock();
        }
    }

    /// Whether the card at its end is up, by the window's clock.
    pub fn has_end_card(&self, now: f64) -> bool {
        self.end.as_ref().is_some_and(|end| now >= end.at + CARD_DELAY)
    }

    pub fn set_menu(&mut self, is_open: bool) {
        self.session.cancel_drag();
        (self.is_in_menu, self.session.is_paused) = (is_open, is_open);
    }
}
