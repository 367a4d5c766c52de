use std::hash::Hasher as _;
use std::sync::Arc;

use super::behaviours::{self, activation};
use super::logic::Tally;
use super::rules::{self, RuleSet};
use super::{Action, Outcome, Puzzle, ShotPhase, Signal, World};
use crate::runtime::level::{Level, RuleKind, RuleSetName, Settings};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Problem, capped};

/// How long a move waits for a world that has not settled.
pub const MAX_AIM_STEPS: u32 = 120;
const MAX_STARS: usize = 3;

/// The errors that keep a level from running.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the level has errors{}", .0.iter().map(|problem| format!("\n{problem}")).collect::<String>())]
pub struct LevelErrors(Vec<Problem>);

impl LevelErrors {
    pub(crate) fn of(problem: Problem) -> Self {
        Self(vec![problem])
    }

    pub(crate) fn check(level: &Level, catalog: &Catalog) -> Result<(), Self> {
        let errors = capped(level.check(catalog).into_iter().map(|f| f.problem).filter(Problem::is_error));
        if errors.is_empty() { Ok(()) } else { Err(Self(errors)) }
    }

    /// In line order. Past the first hundred, one sums up the rest.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

/// A level being played. The same level and moves give the same bits on every run, and a clone
/// goes on exactly as its original does.
///
/// ```
/// use topple::{Catalog, Game, Level, Outcome};
///
/// let level = Level::parse(b"pig 600 618 0")?;
/// let mut game = Game::new(&level, &Catalog::built_in())?;
/// game.play(&["0:1".parse()?]);
/// assert_eq!(game.outcome(), Outcome::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) world: World,
    rules: Box<dyn RuleSet>,
    settings: Arc<Settings>,

    points: u64,
    steps: u32,
}

impl Game {
    /// Starts `level` under the rule set that it names.
    ///
    /// # Errors
    /// If the level has errors; warnings do not count.
    pub fn new(level: &Level, catalog: &Catalog) -> Result<Self, LevelErrors> {
        Self::under(None, level, catalog)
    }

    /// Under `rules` in place of the level's own, if they are given.
    pub(crate) fn under(
        rules: Option<RuleSetName>,
        level: &Level,
        catalog: &Catalog,
    ) -> Result<Self, LevelErrors> {
        LevelErrors::check(level, catalog)?;
        let settings = level.settings_in(catalog);
        Ok(Self::build(level, Settings { rules: rules.unwrap_or(settings.rules), ..settings }, catalog))
    }

    /// Leaves out whatever cannot be resolved.
    pub(crate) fn despite_errors(level: &Level, catalog: &Catalog) -> Self {
        Self::build(level, level.settings_in(catalog), catalog)
    }

    fn build(level: &Level, settings: Settings, catalog: &Catalog) -> Self {
        let mut world = World::new(level, &settings, catalog);
        let rules = rules::for_level(level, &settings, &mut world);
        activation::sweep(&mut world, |world| rules.focus_points(world));
        Self { world, rules, settings: Arc::new(settings), points: 0, steps: 0 }
    }

    /// Advances 1/60 s. In a world that [stands still](Self::stands_still), only the count of steps goes on.
    pub fn step(&mut self) {
        if self.stands_still() {
            self.rules.advance(&mut self.world);
        } else {
            self.run_world();
        }
        self.world.signals.end_step();
        self.steps = self.steps.saturating_add(1);
    }

    fn run_world(&mut self) {
        let (points, was_decided) = (self.world.step(), self.outcome() != Outcome::Playing);
        if !was_decided {
            self.points += points;
        }
        self.world.test_conditions(Tally { score: self.score(), moves: self.moves_made() }, was_decided);
        self.world.fire_switches();
        self.world.taps.clear();
        self.rules.advance(&mut self.world);
        if !was_decided && self.outcome() != Outcome::Playing {
            let signal = if self.outcome() == Outcome::Won { Signal::Won } else { Signal::Lost };
            self.world.signals.send(signal, None, self.settings.view.centre());
            self.world.test_stars_with(self.score());
        }
        activation::sweep(&mut self.world, |world| self.rules.focus_points(world));
    }

    /// Whether the level has `start=after-moves`, and waits for the player to place pieces and press Go.
    pub fn stands_still(&self) -> bool {
        self.puzzle().is_some_and(Puzzle::stands_still)
    }

    /// Shots included.
    pub fn moves_made(&self) -> u32 {
        self.puzzle().map_or(0, Puzzle::moves_made)
    }

    /// What a win has earned by the level's `@star` lines, or else by its `stars`. `None` for a level with neither,
    /// and until it is won.
    pub fn stars(&self) -> Option<usize> {
        let conditions = self.world.conditions();
        let stars = || conditions.of_kind(RuleKind::Star);
        match stars().next() {
            _ if self.outcome() != Outcome::Won => None,
            Some(_) => Some(stars().filter(|index| conditions.holds(*index)).count().min(MAX_STARS)),
            None => self.settings.stars.earned_by(self.score()),
        }
    }

    /// The rule set, if it is the puzzle's or the slingshot's.
    pub(crate) fn puzzle(&self) -> Option<&Puzzle> {
        self.rules.as_puzzle()
    }

    /// Whether it is only birds against pigs, which is the game that the analysis knows how to play.
    pub(crate) fn is_plain_slingshot(&self) -> bool {
        self.puzzle().is_some_and(Puzzle::is_plain_slingshot)
    }

    /// Whether nothing will happen until the player acts.
    pub(crate) fn is_waiting(&self) -> bool {
        self.stands_still() || (self.world.is_still() && !self.rules.is_busy() && !self.world.needs_time())
    }

    /// Whether a bird is in the slingshot, and all else has come to rest or has had time to.
    /// That is when [`Self::play`] fires a shot with no `wait`.
    pub fn is_ready_to_shoot(&self) -> bool {
        !self.stands_still()
            && self.is_ready_for_move()
            && matches!(self.rules.shot_phase(), ShotPhase::Aiming { .. })
    }

    /// Whether the game is still on, won or lost.
    pub fn outcome(&self) -> Outcome {
        self.rules.outcome()
    }

    /// With the bonus, once the game is won.
    pub fn score(&self) -> u64 {
        self.rules.score(self.points)
    }

    /// How many steps have passed.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Sums up the bodies and the state of the rules, to tell whether two games have gone alike.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&self.steps.to_le_bytes());
        hasher.write(&self.points.to_le_bytes());
        self.world.hash_state(&mut hasher);
        self.rules.hash_state(&mut hasher);
        hasher.finish()
    }

    /// Returns whether the action changed anything.
    pub(crate) fn act(&mut self, action: Action) -> bool {
        self.rules.act(action, &mut self.world)
    }

    /// A copy with no goals or switches, to measure what they cost.
    pub(crate) fn without_rules(&self) -> Self {
        let mut game = self.clone();
        (game.world.conditions, game.world.relations, game.world.switches) = Default::default();
        game
    }

    /// Makes everything indestructible, to see where it would come to rest.
    pub(crate) fn make_indestructible(&mut self) {
        self.world.make_indestructible();
    }

    /// Takes up a lost game again, to see what one more bird would do.
    pub(crate) fn give_spare_bird(&mut self) {
        self.rules.give_spare_bird();
    }

    /// Stops movers, motors, belts and zones, to see what stands without them.
    pub(crate) fn stop_machines(&mut self) {
        behaviours::stop_machines(&mut self.world);
    }

    /// Stops the rules and the switches from playing, and makes whatever steers or runs stand still.
    /// A plain slingshot stays, since it does nothing unasked and can tell that a level wins itself.
    pub(crate) fn suspend_rules(&mut self) {
        self.world.disable_switches();
        if !self.is_plain_slingshot() {
            self.rules = rules::suspended(&self.settings, self.world.catalog());
        }
        behaviours::hold_all(&mut self.world);
    }

    /// Simulates the whole level, whatever its `active_range`.
    pub(crate) fn activate_all(&mut self) {
        activation::activate_all(&mut self.world);
    }

    /// Stops simulating loose pieces, which affect nothing but the hash.
    pub(crate) fn ignore_debris(&mut self) {
        self.world.debris = Default::default();
        self.world.debris.is_ignored = true;
    }

    /// The score without any bonus.
    pub(crate) fn points(&self) -> u64 {
        self.points
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        self.world.catalog()
    }

    pub(crate) fn rules(&self) -> &dyn RuleSet {
        &*self.rules
    }
}
