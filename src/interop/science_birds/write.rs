//! From a level to XML that the game's own loader accepts. That counts on the order of the
//! elements, and on one child to a line with nothing between.

use super::forks::GROUND_MATERIAL;
use super::pieces::{MATERIALS, PLATFORM_SIDE, Piece};
use super::{
    BOUNDS_MARGIN, CENTRE_X, FULL_PULL, Fork, GRAVITY, HALF_TILE, LARGEST, PIXELS_PER_UNIT, POUCH, PieceSet,
    units_from_pixels,
};
use crate::runtime::geometry::{Point, Pose, Shape, direction, polygon};
use crate::runtime::level::{Content, Level, LineNumbers, Object, SETTING_FIELDS, Settings, StatementId};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{Ability, Catalog, OnTap, Role, SPEC_FIELDS, Spec};
use crate::runtime::syntax::{
    Choice, Code, Effect, Heading, Kind, Problem, UnlocatedProblem, excerpt, find_field, is_space, number,
};

/// In pixels: shapes that differ by less are the same.
const SAME_SHAPE: f64 = 0.05;
/// A piece stands in for another shape if it is off by less than this fraction of that shape's size.
const NEAR_SHAPE: f64 = 0.3;

/// The file, and all that it could not express. The level must have no errors.
pub fn write(level: &Level, catalog: &Catalog) -> (String, Vec<Problem>) {
    let settings = level.settings_in(catalog);
    let ground = settings.ground.or(Settings::default().ground).unwrap_or_default();
    let slingshot = units_from_pixels(settings.sling, ground) - POUCH;
    let mut writer = Writer {
        catalog,
        ground,
        lines: level.line_numbers(),
        reach: slingshot.x.abs(),
        leftmost: slingshot.x,
        fork: None,
        losses: Vec::new(),
    };
    let objects: String = level.objects().filter_map(|(id, object)| writer.object(id, object)).collect();
    let birds = writer.birds(level, &settings);
    writer.report_the_rest(level, &settings, objects.contains("<Pig "));

    let sides =
        [settings.bounds.0.min.x, settings.bounds.0.max.x].into_iter().filter(|side| side.is_finite());
    let bounded =
        sides.map(|side| ((side - CENTRE_X).abs() - BOUNDS_MARGIN) / PIXELS_PER_UNIT).fold(0.0, f64::max);
    // The game's ground begins at −(4.375 × width + 8.75), which for a wide world is well inside its left side.
    let grounded = -2.0 * (writer.leftmost + HALF_TILE);
    let width = (writer.reach.max(bounded).max(grounded) / HALF_TILE - 1e-6).ceil().max(1.0);
    let (camera, seen) =
        (units_from_pixels(settings.view.centre(), ground), settings.view.size().x / PIXELS_PER_UNIT);
    let title = writer.title(&settings.title);
    if slingshot.abs().max(camera.abs()).max_element().max(seen) > LARGEST {
        writer.lose(
            None,
            Code::Replaced,
            "the slingshot and the view are brought within the limit of ±10,000 units",
        );
    }
    let seen = seen.min(LARGEST);
    // A slingshot at exactly -12 marks a level as Phy-Q's, where its shapes fit other forks as well.
    let is_mistakable = decimal(slingshot.x) == "-12" && writer.fork != Some(Fork::PhyQ);
    let slingshot = slingshot + Point::X * if is_mistakable { 1e-6 } else { 0.0 };
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<Level width=\"{width}\"{title}>\n  \
         <Camera {} minWidth=\"{}\" maxWidth=\"{}\"/>\n  <Score highScore=\"0\"/>\n  <Birds>\n{birds}  </Birds>\n  \
         <Slingshot {}/>\n  <GameObjects>\n{objects}  </GameObjects>\n</Level>\n",
        place(camera),
        decimal(0.75 * seen),
        decimal(seen),
        place(slingshot),
    );
    writer.losses.sort_by_key(|problem| problem.line);
    (xml, writer.losses)
}

/// Whether an object's key means something to a game, and has no counterpart in XML.
fn is_lost(key: &str) -> bool {
    let Ok(field) = find_field(&SPEC_FIELDS, key) else { return true };
    let is_expressed = field.heading == Heading::Shape || field.kind == Kind::Material;
    key == "id" || (matches!(field.effect, Effect::Play | Effect::Looks) && !is_expressed)
}

fn decimal(value: f64) -> String {
    number::format((value * 1e6).round() / 1e6)
}

fn place(at: Point) -> String {
    let at = at.clamp(Point::splat(-LARGEST), Point::splat(LARGEST));
    format!("x=\"{}\" y=\"{}\"", decimal(at.x), decimal(at.y))
}

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Exact,
    InFork(Fork),
    Near,
}

struct Writer<'a> {
    catalog: &'a Catalog,
    ground: f64,
    lines: LineNumbers,
    /// How far from x = 0 anything lies, in units.
    reach: f64,
    /// The least x of anything, in units.
    leftmost: f64,
    /// The fork whose sizes some piece has, which XML cannot say.
    fork: Option<Fork>,
    losses: Vec<Problem>,
}

impl Writer<'_> {
    fn lose(&mut self, id: Option<StatementId>, code: Code, message: impl Into<String>) {
        self.losses.push(UnlocatedProblem::new(code, message).on_line(id.map(|id| self.lines.of(id))));
    }

    /// The attribute, or nothing for an empty title.
    fn title(&mut self, title: &str) -> String {
        let is_xml = |c: &char| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..);
        let kept: String = title.chars().filter(is_xml).collect();
        if kept != title {
            self.lose(
                None,
                Code::Replaced,
                "the title comes without the control characters that XML cannot hold",
            );
        }
        let (escaped, mut text) = (quick_xml::escape::escape(kept), String::new());
        for (at, c) in escaped.char_indices() {
            // A reader tidies these, unless they are escaped.
            let is_inner_space = c == ' ' && at > 0 && at + 1 < escaped.len();
            if !is_inner_space && (is_space(c) || c.is_control() || "“”„".contains(c)) {
                text += &format!("&#{};", u32::from(c));
            } else {
                text.push(c);
            }
        }
        if text.is_empty() { text } else { format!(" title=\"{text}\"") }
    }

    fn object(&mut self, id: StatementId, object: &Object) -> Option<String> {
        let spec = self.catalog.resolve(&object.prefab, &object.overrides)?;
        if spec.behaviours.tray {
            let message = format!("{} is left out: Science Birds has no tray", excerpt(&spec.prefab));
            self.lose(Some(id), Code::Skipped, message);
            return None;
        }
        let Some((piece, turn, fit)) = piece_for(&spec) else {
            self.lose(
                Some(id),
                Code::Skipped,
                format!("{} is left out: Science Birds has nothing like it", excerpt(&spec.prefab)),
            );
            return None;
        };
        let extent = spec.shape.bounds(object.pose);
        let corners = [extent.min, extent.max].map(|corner| units_from_pixels(corner, self.ground).abs());
        let scale = spec.shape.local_bounds().size() / PLATFORM_SIDE;
        if corners[0].max(corners[1]).max(scale).max_element() > LARGEST {
            let message =
                format!("{} is left out: it is past the limit of ±10,000 units", excerpt(&spec.prefab));
            self.lose(Some(id), Code::Skipped, message);
            return None;
        }
        let material = MATERIALS.into_iter().find(|name| spec.material.name.contains(name)).unwrap_or(
            match &*spec.material.name {
                "glass" => "ice",
                "iron" | "rock" => "stone",
                _ => "wood",
            },
        );
        let fork = if let Fit::InFork(fork) = fit { fork } else { Fork::Original };
        self.fork = self.fork.or(Some(fork).filter(|fork| *fork != Fork::Original));
        let is_exact = fit != Fit::Near;
        let is_other_material = piece.element == "Block"
            && *spec.material.name != format!("{}{material}", fork.set().material_prefix);
        if !is_exact || !piece.is_made_by(&spec.prefab) || is_other_material {
            let what = if piece.element == "Block" {
                format!("{material} {}", piece.name)
            } else {
                format!("{} {}", piece.name, piece.element).replace("Platform Platform", "Platform")
            };
            let size = if is_exact { "" } else { " of another size" };
            self.lose(
                Some(id),
                Code::Replaced,
                format!(
                    "{} becomes {} {}{size}",
                    excerpt(&spec.prefab),
                    if what.starts_with("ice") { "an" } else { "a" },
                    what.trim()
                ),
            );
        }
        let inherits_tap = spec.behaviours.on_tap != OnTap::Off && object.overrides.get("on_tap").is_none();
        let lost = object.overrides.iter().map(|(key, _)| &**key).filter(|key| is_lost(key));
        let lost: Vec<_> = lost
            .chain(inherits_tap.then_some("on_tap"))
            .filter(|key| piece.element != "Platform" || !["body", "health"].contains(key))
            .map(excerpt)
            .collect();
        if !lost.is_empty() {
            self.lose(
                Some(id),
                Code::Skipped,
                format!("{} of {} is left out", lost.join(", "), excerpt(&spec.prefab)),
            );
        }
        let bounds = spec.shape.local_bounds();
        let off_centre = piece.prefab_shape(fork).map_or(Point::ZERO, |shape| shape.local_bounds().centre());
        let at = units_from_pixels(
            object.pose.world_from_local(bounds.centre() - direction(turn).rotate(off_centre)),
            self.ground,
        );
        self.leftmost = self.leftmost.min((extent.min.x - CENTRE_X) / PIXELS_PER_UNIT);
        self.reach = self.reach.max(at.x.abs());
        let rotation = (-object.pose.rotation - turn).rem_euclid(360.0);
        let (material, scale) = match piece.element {
            "Block" => (format!(" material=\"{material}\""), String::new()),
            "Platform" => {
                let [x, y] = (bounds.size() / PLATFORM_SIDE).to_array().map(decimal);
                (String::new(), format!(" scaleX=\"{x}\" scaleY=\"{y}\""))
            }
            _ => Default::default(),
        };
        Some(format!(
            "    <{} type=\"{}\"{material} {} rotation=\"{}\"{scale}/>\n",
            piece.element,
            piece.name,
            place(at),
            decimal(rotation)
        ))
    }

    fn birds(&mut self, level: &Level, settings: &Settings) -> String {
        let birds =
            if settings.rules.takes_moves() { settings.rules.birds(level) } else { Some(level.birds()) };
        let (line, mut names) =
            (level.birds_line().map(|(id, _)| id), birds.map_or_else(Vec::new, |birds| birds.0));
        if names.is_empty() {
            self.lose(
                line,
                Code::Replaced,
                "the level has no birds, and gets a BirdRed, since the game needs one",
            );
            names.push("sb-bird-red".into());
        }
        let mut reported = std::collections::BTreeSet::new();
        let element = |name: &crate::runtime::syntax::Name| {
            let like = match self.catalog.prefab(name).map_or(Ability::Off, |spec| spec.behaviours.ability) {
                Ability::Split => "BirdBlue",
                Ability::Boost => "BirdYellow",
                Ability::Explode => "BirdBlack",
                Ability::Egg => "BirdWhite",
                Ability::Off | Ability::Home => "BirdRed",
            };
            if !Piece::of("Bird").any(|bird| bird.is_made_by(name)) && reported.insert(name.clone()) {
                self.lose(line, Code::Replaced, format!("{} becomes a {like}", excerpt(name)));
            }
            format!("    <Bird type=\"{like}\"/>\n")
        };
        names.iter().map(element).collect()
    }

    fn report_the_rest(&mut self, level: &Level, settings: &Settings, has_pigs: bool) {
        for (id, content) in level.directives() {
            match content {
                Content::Joint(joint) if joint.options().cut => {
                    self.lose(Some(id), Code::Skipped, "this joint is left out, and so is cutting it");
                }
                Content::Joint(_) => self.lose(Some(id), Code::Skipped, "this joint is left out"),
                Content::Settings(properties) => {
                    let kept = ["title", "sling", "view", "bounds", "gravity", "sling_pull"];
                    let theirs = Settings {
                        mechanics: PieceSet::of_level(level).fork().mechanics(),
                        ground_material: GROUND_MATERIAL.into(),
                        ..Settings::default()
                    };
                    let is_their_rule = |key: &str| {
                        find_field(SETTING_FIELDS, key).is_ok_and(|field| {
                            field.heading == Heading::Rules && (field.get)(settings) == (field.get)(&theirs)
                        })
                    };
                    let is_left_out = |key: &&str| {
                        !kept.contains(key)
                            && !is_their_rule(key)
                            && (*key != "ground" || settings.ground.is_none())
                    };
                    for key in properties.iter().map(|(key, _)| &**key).filter(is_left_out) {
                        self.lose(
                            Some(id),
                            Code::Skipped,
                            format!("the setting {} is left out", excerpt(key)),
                        );
                    }
                }
                Content::Rule(rule) if rule.action().is_some() => {
                    self.lose(Some(id), Code::Skipped, "this switch is left out");
                }
                Content::Rule(_) => {
                    self.lose(
                        Some(id),
                        Code::Skipped,
                        "this goal is left out: Science Birds asks only for the pigs",
                    );
                }
                Content::Solution(_) => self.lose(Some(id), Code::Skipped, "`@solution` is left out"),
                Content::Range(_) => self.lose(Some(id), Code::Skipped, "this range is left out"),
                Content::Row(_) => self.lose(Some(id), Code::Skipped, "this row of tiles is left out"),
                Content::Birds(_) | Content::Layer(_) | Content::Tiles(_) => {}
                _ => self.lose(Some(id), Code::Skipped, "this statement is left out"),
            }
        }
        if settings.gravity.distance(GRAVITY) > 0.01 || settings.sling_pull != FULL_PULL {
            self.lose(
                None,
                Code::Replaced,
                "Science Birds has a gravity and a slingshot of its own, so shots will go differently",
            );
        }
        if let Some(fork) = self.fork {
            let message = format!(
                "XML does not hold sizes, and these pieces have those of {0}; read it with `--sizes {0}`",
                fork.name()
            );
            self.lose(None, Code::Replaced, message);
        }
        if !has_pigs {
            self.lose(None, Code::NoPigs, "the level has no pigs, so Science Birds cannot be won with it");
        }
    }
}

/// The closest piece, the degrees that it must be turned by, and whether it has just that shape.
fn piece_for(spec: &Spec) -> Option<(&'static Piece, f64, Fit)> {
    let is_box = matches!(spec.shape, Shape::Box { .. });
    let element = match spec.body() {
        _ if !spec.is_solid() || spec.role == Role::Bird => return None,
        _ if spec.role == Role::Pig => "Pig",
        BodyKind::Dynamic if spec.behaviours.blast > 0.0 => "TNT",
        BodyKind::Dynamic => "Block",
        _ => {
            return Piece::of("Platform")
                .next()
                .filter(|_| is_box)
                .map(|platform| (platform, 0.0, Fit::Exact));
        }
    };
    let own = Piece::of(element).filter(|piece| piece.is_made_by(&spec.prefab));
    let mut best: Option<(f64, &Piece, f64)> = None;
    for (piece, turn) in
        own.chain(Piece::of(element)).flat_map(|piece| [0.0, 90.0, 180.0, 270.0].map(|turn| (piece, turn)))
    {
        let off = mismatch(&spec.shape, piece.prefab_shape(Fork::Original)?, turn);
        if off < SAME_SHAPE {
            return Some((piece, turn, Fit::Exact));
        }
        let fits = |fork: &&Fork| {
            let resized = piece.resized_in(**fork);
            resized
                .as_ref()
                .or(piece.prefab_shape(**fork))
                .is_some_and(|shape| mismatch(&spec.shape, shape, turn) < SAME_SHAPE)
        };
        if let Some(fork) = Fork::ALL[1..].iter().find(fits) {
            return Some((piece, turn, Fit::InFork(*fork)));
        }
        // Only a block is turned to fit: a pig would lie on its side.
        if best.is_none_or(|best| off < best.0 - SAME_SHAPE) && (turn == 0.0 || element == "Block") {
            best = Some((off, piece, turn));
        }
    }
    let is_near =
        |off: f64| element != "Block" || off < NEAR_SHAPE * spec.shape.local_bounds().size().max_element();
    best.filter(|best| is_near(best.0)).map(|(_, piece, turn)| (piece, turn, Fit::Near))
}

/// How far a corner of either lies from the other's outline, with `theirs` turned about the same middle.
fn mismatch(ours: &Shape, theirs: &Shape, turn: f64) -> f64 {
    let (ours, theirs) = (
        ours.outline(Pose::at(-ours.local_bounds().centre())),
        theirs.outline(Pose::new(-direction(turn).rotate(theirs.local_bounds().centre()), turn)),
    );
    let farthest = |from: &[Point], to: &[Point]| {
        from.iter().map(|at| polygon::distance_to_edges(to, *at)).fold(0.0, f64::max)
    };
    farthest(&ours, &theirs).max(farthest(&theirs, &ours))
}
