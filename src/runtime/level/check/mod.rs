//! What the reader finds: lines that cannot be read, and names and values that do not resolve.

mod names;
mod ranges;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fnv::FnvHashSet;

use super::joint::WORLD;
use super::text::Place;
use super::tiles::{LAYER_KEY, TileLayerSettings};
use super::{
    Birds, Content, Diagnostic, Joint, Layer, Level, LineNumbers, MAX_TILE_LAYERS, Object, QuickFix, Row,
    SETTING_FIELDS, Settings, StatementId, TILE_LAYER_FIELDS, Tile,
};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{Catalog, FieldTarget, Spec};
use crate::runtime::syntax::{
    Code, Kind, MAX_LISTED, Name, Properties, UnlocatedProblem, did_you_mean, excerpt, find_field,
    unknown_key,
};

/// Bodies on one spot all touch each other, so time and memory grow with the square of their number.
const MAX_ON_ONE_SPOT: usize = 200;

impl Level {
    pub(crate) fn check(&self, catalog: &Catalog) -> Vec<Diagnostic> {
        self.check_also(catalog, |_| None)
    }

    /// Also runs `more` on each object. Objects that override nothing share one call per prefab.
    pub(crate) fn check_also(
        &self,
        catalog: &Catalog,
        mut more: impl FnMut(&Spec) -> Option<UnlocatedProblem>,
    ) -> Vec<Diagnostic> {
        let lines = OnceCell::new();
        let mut checker = Checker {
            level: self,
            catalog,
            lines,
            ids: BTreeMap::new(),
            asked_about: FnvHashSet::default(),
            spots: Vec::new(),
            in_tray: BTreeSet::new(),
            referrers: Vec::new(),
            unknown_names: 0,
            diagnostics: Vec::new(),
        };
        let tile_layers = self.tile_layer_settings(catalog);
        for (id, statement) in self.statements() {
            match &statement.content {
                Content::Object(object) => checker.object(id, object, &mut more),
                Content::Birds(birds) => checker.birds(id, birds),
                Content::Settings(properties) => checker.settings(id, properties),
                Content::Layer(layer) => checker.layer(id, layer),
                Content::Row(row) => checker.row(id, row, &tile_layers),
                Content::Unparsed { problem, column } => {
                    checker.report(id, Place::Column(*column), problem.clone())
                }
                Content::Joint(_) | Content::Rule(_) | Content::Tiles(_) => {}
                Content::Solution(_) | Content::Range(_) | Content::Comment => {}
            }
        }
        for (id, joint) in self.joints() {
            checker.joint(id, joint);
        }
        checker.rules_and_names();
        checker.ranges();
        checker.tile_layers(&tile_layers[0]);
        checker.bodies_on_one_spot();
        let imported = self.import.iter().flat_map(|import| &import.problems);
        checker.diagnostics.extend(imported.map(|problem| Diagnostic::new(None, problem.clone())));
        checker.diagnostics.sort_by_key(|diagnostic| (diagnostic.problem.line, diagnostic.problem.column));
        checker.diagnostics
    }
}

struct Checker<'a> {
    level: &'a Level,
    catalog: &'a Catalog,
    /// Computed only once there is a problem to report.
    lines: OnceCell<LineNumbers>,
    asked_about: FnvHashSet<*const Spec>,
    ids: BTreeMap<Name, StatementId>,
    /// For each solid dynamic object: a square no wider than itself that its centre is in.
    spots: Vec<(i64, StatementId)>,
    in_tray: BTreeSet<StatementId>,
    /// The objects whose keys name other things.
    referrers: Vec<(StatementId, Arc<Spec>)>,
    unknown_names: usize,
    diagnostics: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn line_of(&self, id: StatementId) -> u32 {
        self.lines.get_or_init(|| self.level.line_numbers()).of(id)
    }

    fn report(&mut self, id: StatementId, place: Place<'_>, problem: UnlocatedProblem) {
        self.unknown_names += usize::from(problem.unknown_name.is_some());
        let problem =
            if self.unknown_names <= MAX_LISTED { self.catalog.with_suggestion(problem) } else { problem };
        // Finding the column reads the line again, so that is done only for a line's first few problems.
        let crowded =
            self.diagnostics.iter().rev().nth(10).is_some_and(|diagnostic| diagnostic.subject == Some(id));
        let column = match self.diagnostics.last() {
            Some(last) if crowded => last.problem.column.unwrap_or(1),
            _ => self.level.statement(id).map_or(1, |statement| statement.column_of(place)),
        };
        self.diagnostics.push(Diagnostic::new(Some(id), problem.at(self.line_of(id), column)));
    }

    fn object(
        &mut self,
        id: StatementId,
        object: &Object,
        more: &mut impl FnMut(&Spec) -> Option<UnlocatedProblem>,
    ) {
        let catalog = self.catalog;
        match catalog.prefab(&object.prefab) {
            Ok(prefab) => {
                let report = |key: &Name, problem| self.report(id, Place::Key(key), problem);
                let spec = catalog.overridden(prefab, &object.overrides, report);
                if (!object.overrides.is_empty() || self.asked_about.insert(Arc::as_ptr(prefab)))
                    && let Some(problem) = more(&spec)
                {
                    self.report(id, Place::Column(1), problem);
                }
                if spec.references().next().is_some() {
                    self.referrers.push((id, spec.clone()));
                }
                if spec.behaviours.tray {
                    self.in_tray.insert(id);
                } else if spec.body() == BodyKind::Dynamic && spec.is_solid() {
                    let scale = ((4.0 * spec.reach()) as u32).max(1).ilog2();
                    let square = (2.0 * object.pose.position / f64::from(1 << scale)).floor();
                    // Each index has 23 bits with its sign, so no two squares share a key.
                    self.spots
                        .push(((i64::from(scale) << 48) + ((square.y as i64) << 24) + square.x as i64, id));
                }
                if let Err(problem) = self.spawned(&spec) {
                    self.report(id, Place::Key("spawns"), problem);
                }
            }
            Err(problem) => self.report(id, Place::Word(0), problem),
        }
        self.repeated_keys(id, &object.overrides);
        if let Some(name) = object.id() {
            self.claim_id(id, name);
        }
    }

    fn claim_id(&mut self, id: StatementId, name: Name) {
        let message = match self.ids.get(&name) {
            Some(&first) => {
                format!("the id {} is already used on line {}", excerpt(&name), self.line_of(first))
            }
            None if &*name == WORLD => format!("the id `{WORLD}` is taken: it stands for the fixed world"),
            None => {
                self.ids.insert(name, id);
                return;
            }
        };
        self.report(id, Place::Key("id"), UnlocatedProblem::new(Code::DuplicateId, message));
    }

    fn bodies_on_one_spot(&mut self) {
        let mut spots = std::mem::take(&mut self.spots);
        spots.sort_by_key(|(square, _)| *square);
        for bodies in spots.chunk_by(|a, b| a.0 == b.0).filter(|bodies| bodies.len() > MAX_ON_ONE_SPOT) {
            let message = format!(
                "{} bodies lie on this one spot, past the limit of {MAX_ON_ONE_SPOT}; move or delete them",
                bodies.len()
            );
            self.report(
                bodies[MAX_ON_ONE_SPOT].1,
                Place::Column(1),
                UnlocatedProblem::new(Code::Limit, message),
            );
        }
    }

    fn spawned(&self, spec: &Spec) -> Result<(), UnlocatedProblem> {
        spec.spawned().try_for_each(|name| self.catalog.prefab(name).map(drop))
    }

    fn repeated_keys(&mut self, id: StatementId, properties: &Properties) {
        let mut seen = BTreeSet::new();
        for (key, _) in properties.iter().filter(|(key, _)| !seen.insert(*key)) {
            let message = format!("{} is given twice; the last one counts", excerpt(key));
            self.report(id, Place::Key(key), UnlocatedProblem::new(Code::Repeated, message));
        }
    }

    fn birds(&mut self, id: StatementId, birds: &Birds) {
        let mut seen = BTreeSet::new();
        for (index, name) in birds.0.iter().enumerate().filter(|(_, name)| seen.insert(*name)) {
            if let Err(problem) = self.catalog.prefab(name).and_then(|bird| self.spawned(bird)) {
                self.report(id, Place::Word(index + 1), problem);
            }
        }
        if let Some((last, _)) = self.level.birds_line().filter(|(last, _)| *last != id) {
            let message =
                format!("`birds` is given again on line {}, and that one counts", self.line_of(last));
            self.report(id, Place::Word(0), UnlocatedProblem::new(Code::Repeated, message));
        }
    }

    fn settings(&mut self, id: StatementId, properties: &Properties) {
        let mut settings = Settings::default();
        for (key, value) in properties.iter() {
            let applied =
                match (find_field(SETTING_FIELDS, key), self.catalog.custom_field(FieldTarget::Level, key)) {
                    (Ok(field), _) if !self.catalog.owns_key(FieldTarget::Level, key) => {
                        field.apply(&mut settings, value)
                    }
                    (_, Some(custom)) => custom.kind().check(key, value).map(drop),
                    (Ok(_), None) => Ok(()),
                    (Err(unknown), None) => Err(unknown),
                };
            if let Err(problem) = applied {
                self.report(id, Place::Key(key), problem);
            }
        }
        if let (Some(_), Err(problem)) = (properties.get("tileset"), self.catalog.tileset(&settings.tileset))
        {
            self.report(id, Place::Key("tileset"), problem);
        }
        if let (Some(_), Err(problem)) =
            (properties.get("ground_material"), self.catalog.material(&settings.ground_material))
        {
            self.report(id, Place::Key("ground_material"), problem);
        }
        if settings.bounds.0.is_nothing() {
            let message = "`bounds` holds nothing: it is `(LEFT,TOP,RIGHT,BOTTOM)`, and y grows downwards";
            self.report(id, Place::Key("bounds"), UnlocatedProblem::new(Code::BadValue, message));
        }
        self.repeated_keys(id, properties);
    }

    fn tile_layers(&mut self, main: &TileLayerSettings) {
        let (level, mut names) = (self.level, BTreeSet::new());
        for (index, (id, line)) in level.tile_layer_lines().enumerate() {
            if index == MAX_TILE_LAYERS {
                let message = "the level has more tile layers than the limit of 256";
                self.report(id, Place::Word(0), UnlocatedProblem::new(Code::Limit, message));
            } else if !names.insert(&line.name) {
                let message = format!(
                    "the tile layer {} is declared already, and the first counts",
                    excerpt(&line.name)
                );
                self.report(id, Place::Word(1), UnlocatedProblem::new(Code::Repeated, message));
            }
            let mut layer = main.clone();
            for (key, value) in line.properties.iter() {
                let applied =
                    find_field(TILE_LAYER_FIELDS, key).and_then(|field| field.apply(&mut layer, value));
                let known = || {
                    if &**key == "tileset" { self.catalog.tileset(&layer.tileset).map(drop) } else { Ok(()) }
                };
                if let Err(problem) = applied.and_then(|()| known()) {
                    self.report(id, Place::Key(key), problem);
                }
            }
            self.repeated_keys(id, &line.properties);
        }
        for (id, layer, tileset) in level.used_tilesets(self.catalog) {
            if ![0, tileset.columns].contains(&layer.columns) {
                let message = format!(
                    "these tiles were painted when `{}` had {} columns; it has {} now, so they may show other pictures",
                    tileset.name, layer.columns, tileset.columns
                );
                self.report(id, Place::Word(0), UnlocatedProblem::new(Code::TilesetChanged, message));
                if let Some(diagnostic) = self.diagnostics.last_mut() {
                    diagnostic.fix = Some(QuickFix::Renumber);
                }
            }
        }
    }

    fn row(&mut self, id: StatementId, row: &Row, layers: &[TileLayerSettings]) {
        let name = row.layer();
        let Some(layer) =
            layers.iter().find(|layer| layer.name == name).filter(|_| name.is_some() || row.keys.is_empty())
        else {
            let message =
                format!("no `@tiles` statement declares the layer {}", excerpt(&name.unwrap_or_default()));
            return self.report(id, Place::Key(LAYER_KEY), UnlocatedProblem::new(Code::BadValue, message));
        };
        let Ok(tileset) = self.catalog.tileset(&layer.tileset) else { return };
        let Some((_, stray)) = row.runs().find(|(_, tile)| tile.index >= tileset.count()) else { return };
        let [stray, last] =
            [stray.index, tileset.count() - 1].map(|index| Tile { index, ..Tile::default() }.spelling());
        let message = format!("there is no tile `{stray}` in `{}`, whose last is `{last}`", tileset.name);
        self.report(id, Place::Word(3), UnlocatedProblem::new(Code::BadValue, message));
    }

    fn layer(&mut self, id: StatementId, layer: &Layer) {
        for (key, value) in layer.properties.iter() {
            if !Layer::SWITCHES.contains(&&**key) {
                self.report(id, Place::Key(key), unknown_key(key, Layer::SWITCHES));
            } else if let Err(problem) = Kind::Flag.check(key, value) {
                self.report(id, Place::Key(key), problem);
            }
        }
    }

    fn joint(&mut self, id: StatementId, joint: &Joint) {
        for (index, end) in joint.ends.iter().enumerate() {
            let object = self.ids.get(end).filter(|owner| self.level.object(**owner).is_some());
            if object.is_some_and(|object| self.in_tray.contains(object)) {
                let message = format!("{} is in the tray, so no joint can hold it", excerpt(end));
                self.report(id, Place::Word(index + 2), UnlocatedProblem::new(Code::BadJoint, message));
            } else if &**end != WORLD && object.is_none() {
                self.unknown_names += 1;
                let known = self.ids.keys().take_while(|_| self.unknown_names <= MAX_LISTED);
                let hint = did_you_mean(end, known.map(|name| &**name));
                let message = format!("no object has the id {}{hint}", excerpt(end));
                self.report(id, Place::Word(index + 2), UnlocatedProblem::new(Code::BadJoint, message));
            }
        }
        if joint.ends[0] == joint.ends[1] {
            let message = format!("a joint cannot join {} to itself", excerpt(&joint.ends[0]));
            self.report(id, Place::Word(3), UnlocatedProblem::new(Code::BadJoint, message));
        }
        let mut options = joint.options();
        for (key, value) in joint.properties.iter() {
            if let Err(problem) =
                find_field(joint.kind.fields(), key).and_then(|field| field.apply(&mut options, value))
            {
                self.report(id, Place::Key(key), problem);
            }
        }
        if let [Some(from), Some(to)] = options.limits
            && from > to
        {
            self.report(
                id,
                Place::Key("limits"),
                UnlocatedProblem::new(Code::BadValue, "`limits` is `(MIN,MAX)`, with the lower first"),
            );
        }
        if let Some(name) = options.id {
            self.claim_id(id, name);
        }
        self.repeated_keys(id, &joint.properties);
    }
}
