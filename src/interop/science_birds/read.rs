//! From XML to a level.

use std::collections::BTreeMap;

use super::elements::{Element, scan};
use super::fit::best_fork;
use super::forks::GROUND_MATERIAL;
use super::pieces::{MATERIALS, PLATFORM_SIDE, Piece};
use super::{
    BOUNDS_MARGIN, CENTRE_X, FULL_PULL, Fork, GRAVITY, GROUND, HALF_TILE, LARGEST, PIXELS_PER_UNIT, POUCH,
    pixels_from_units,
};
use crate::interop::imported_level;
use crate::runtime::geometry::{Point, Pose, Rect, Shape, normal_degrees, point};
use crate::runtime::level::{
    Birds, Bounds, Content, Import, Level, MAX_BIRDS, MAX_FILE_BYTES, Object, ReadError, SETTING_FIELDS,
    Settings,
};
use crate::runtime::syntax::{
    Choice as _, Code, FieldType as _, Kind, Name, Problem, Quantity, UnlocatedProblem, Value, decode_text,
    excerpt, first_conflict, number,
};
use crate::storage::built_in_catalog;

/// A file's fork is told from this many of its elements.
const MAX_ELEMENTS_FITTED: usize = 2000;
const USUAL_SLINGSHOT: Point = point(-8.0, -2.5);
/// An old platform is a row of tiles this far apart.
const TILE_PITCH: f64 = 0.63;

/// Reads any dialect. With no `fork`, the one that fits the file best is taken.
pub fn read(bytes: &[u8], fork: Option<Fork>) -> Result<Level, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::too_large());
    }
    let text = decode_text(bytes)?;
    let (elements, problems) = first_conflict(&text).map_or_else(|| scan(&text), Err).map_err(ReadError)?;
    if !elements.iter().any(|element| element.is("Level") || element.is("GameObjects")) {
        let message = "this is no Science Birds level: it has no `<Level>`";
        return Err(ReadError(UnlocatedProblem::new(Code::UnreadableFile, message).of_whole_file()));
    }
    let objects_in = |fork| {
        let reader = Reader::of(&elements[..elements.len().min(MAX_ELEMENTS_FITTED)], fork, Vec::new());
        reader.objects.into_iter().map(|(_, object)| object).collect()
    };
    let fork = fork.unwrap_or_else(|| best_fork(fork_by_header(&elements), objects_in));
    Reader::of(&elements, fork, problems).finish()
}

fn fork_by_header(elements: &[Element]) -> Fork {
    let all = |name: &'static str| elements.iter().filter(move |element| element.is(name));
    let number_of = |name, attribute| number::parse(all(name).next()?.get(attribute)?);
    let is_on_grid = all("Block").all(|block| matches!(block.get("type"), Some("RectSmall" | "SquareTiny")));
    match number_of("Slingshot", "x") {
        Some(-12.0) if all("Score").next().is_some() => Fork::PhyQ,
        Some(-9.0)
            if number_of("Level", "width") == Some(3.0) && all("Pig").next().is_none() && is_on_grid =>
        {
            Fork::Pcg
        }
        _ => Fork::Original,
    }
}

struct Reader {
    fork: Fork,
    problems: Vec<Problem>,
    title: Name,
    width: f64,
    /// Its x and its widest view, in units.
    camera: Option<(f64, f64)>,
    slingshot: Point,
    birds: Vec<Name>,
    objects: Vec<(u32, Object)>,
    /// The lines of the elements that a level has only one of.
    single_lines: BTreeMap<String, u32>,
}

fn number_in(element: &Element, attribute: &str, default: Option<f64>) -> Result<f64, UnlocatedProblem> {
    let problem = |message: String| {
        UnlocatedProblem::new(
            Code::BadValue,
            format!("`{attribute}` of {} {message}", excerpt(&element.name)),
        )
    };
    match element.get(attribute).filter(|text| !text.is_empty()) {
        Some(text) => number::parse(text).filter(|number| number.abs() <= LARGEST).ok_or_else(|| {
            problem(format!("must be a number within the limit of ±10,000, not {}", excerpt(text)))
        }),
        None => default.ok_or_else(|| problem("is missing".into())),
    }
}

fn place_of(element: &Element) -> Result<Point, UnlocatedProblem> {
    Ok(point(number_in(element, "x", None)?, number_in(element, "y", None)?))
}

impl Reader {
    fn of(elements: &[Element], fork: Fork, problems: Vec<Problem>) -> Self {
        let mut reader = Self {
            fork,
            problems,
            title: "".into(),
            width: 1.0,
            camera: None,
            slingshot: USUAL_SLINGSHOT,
            birds: Vec::new(),
            objects: Vec::new(),
            single_lines: BTreeMap::new(),
        };
        for element in elements {
            if let Err(problem) = reader.element(element) {
                reader.problems.push(problem.at(element.line, 1));
            }
        }
        reader
    }

    fn warn(&mut self, element: &Element, code: Code, message: String) {
        self.problems.push(UnlocatedProblem::new(code, message).at(element.line, 1));
    }

    fn element(&mut self, element: &Element) -> Result<(), UnlocatedProblem> {
        let name = element.name.to_ascii_lowercase();
        // Each arm gives the attributes that lose nothing by going unread: the game ignores them, or they only
        // steer its camera.
        let needless: &[&str] = match &*name {
            "level" => {
                self.title = element.get("title").unwrap_or_default().into();
                self.width = number_in(element, "width", Some(1.0))?.clamp(1.0, 2000.0);
                &[]
            }
            "camera" => {
                self.camera = Some((
                    number_in(element, "x", Some(0.0))?,
                    number_in(element, "maxWidth", Some(30.0))?.abs().max(5.0),
                ));
                &["y", "minWidth"]
            }
            "slingshot" => {
                self.slingshot = place_of(element)?;
                &[]
            }
            "score" if element.get("highScore").and_then(number::parse).is_some_and(|score| score != 0.0) => {
                return Err(UnlocatedProblem::new(Code::Skipped, "the `highScore` of `Score` is left out"));
            }
            "score" | "birds" | "gameobjects" => &[],
            "birdsamount" => {
                let count = Quantity::whole(0.0, MAX_BIRDS as f64)
                    .check("`BirdsAmount`", &Value::text(&element.text))?;
                if !self.birds.is_empty() {
                    let message = "the birds before this `BirdsAmount` are left out";
                    self.warn(element, Code::Skipped, message.into());
                }
                self.birds = vec![
                    format!("{}bird-red", self.fork.set().prefix).into();
                    count.as_number().unwrap_or_default() as usize
                ];
                &[]
            }
            "bird" if self.birds.len() == MAX_BIRDS => {
                return Err(UnlocatedProblem::new(Code::Limit, "more birds than the limit of 1,000"));
            }
            "bird" => {
                let piece = self.piece(element)?;
                self.birds.push(piece.prefab(self.fork.set()));
                &[]
            }
            "block" | "pig" | "tnt" | "platform" => {
                self.object(element)?;
                &["material"]
            }
            _ => {
                let kind =
                    element.get("type").map(|name| format!(" of type {}", excerpt(name))).unwrap_or_default();
                return Err(UnlocatedProblem::new(
                    Code::Skipped,
                    format!("the unknown element {}{kind} is left out", excerpt(&element.name)),
                ));
            }
        };
        if ["level", "camera", "slingshot"].contains(&&*name)
            && let Some(earlier) = self.single_lines.insert(name, element.line)
        {
            let message = format!(
                "the {} of line {earlier} is left out, since this one counts",
                excerpt(&element.name)
            );
            self.warn(element, Code::Skipped, message);
        }
        self.name_what_is_unread(element, needless);
        Ok(())
    }

    fn name_what_is_unread(&mut self, element: &Element, needless: &[&str]) {
        let name = excerpt(&element.name);
        let is_lost = |key: &&str| {
            !key.starts_with("xmlns") && !needless.iter().any(|known| known.eq_ignore_ascii_case(key))
        };
        for key in element.unread().filter(is_lost) {
            let kind = if element.is_repeated(key) { "repeated" } else { "unknown" };
            self.warn(
                element,
                Code::Skipped,
                format!("the {kind} attribute {} of {name} is left out", excerpt(key)),
            );
        }
        if !element.text.is_empty() && !element.is("BirdsAmount") {
            self.warn(
                element,
                Code::Skipped,
                format!("the text {} after {name} is left out", excerpt(&element.text)),
            );
        }
    }

    fn piece(&mut self, element: &Element) -> Result<&'static Piece, UnlocatedProblem> {
        let name = element.get("type").unwrap_or_default();
        let named = Piece::of(&element.name)
            .find(|piece| piece.name.eq_ignore_ascii_case(name.strip_prefix("Pig").unwrap_or(name)));
        match (named, Piece::of(&element.name).next()) {
            (Some(piece), _) => Ok(piece),
            (None, Some(only @ Piece { element: "TNT" | "Platform", .. }))
                if name.is_empty()
                    || name.trim_end_matches(['1', '2']).eq_ignore_ascii_case(only.element) =>
            {
                Ok(only)
            }
            (None, Some(usual)) if usual.element != "Block" => {
                let message = format!(
                    "the `{}` of unknown type {} is replaced by a `{}`",
                    usual.element,
                    excerpt(name),
                    if usual.name.is_empty() { usual.element } else { usual.name }
                );
                self.warn(element, Code::Replaced, message);
                Ok(usual)
            }
            _ => Err(UnlocatedProblem::new(
                Code::Skipped,
                format!("the `Block` of unknown type {} is left out", excerpt(name)),
            )),
        }
    }

    fn object(&mut self, element: &Element) -> Result<(), UnlocatedProblem> {
        let piece = self.piece(element)?;
        let (mut at, mut rotation) = (place_of(element)?, number_in(element, "rotation", Some(0.0))?);
        let (mut object, mut shape) =
            (Object::new(piece.prefab(self.fork.set()), Pose::default()), piece.resized_in(self.fork));
        if piece.element == "Block" {
            self.set_material(element, &mut object);
        } else if piece.element == "Platform" {
            let both = number_in(element, "scale", Some(1.0))?;
            let scale =
                point(number_in(element, "scaleX", Some(both))?, number_in(element, "scaleY", Some(both))?);
            let mut size = scale.abs() * PLATFORM_SIDE;
            if element.get("width").is_some() {
                let run = (number_in(element, "width", Some(1.0))?.max(1.0) - 1.0) * TILE_PITCH;
                (at, rotation) = (at + point(run, -TILE_PITCH) / 2.0, 0.0);
                size.x += run * PIXELS_PER_UNIT;
            }
            if size.min_element() < Quantity::LENGTH.min {
                self.warn(
                    element,
                    Code::Replaced,
                    "this `Platform` is too thin, and is made 0.01 thick".into(),
                );
            }
            shape = Some(Shape::Box { size }).filter(|_| size != Point::splat(PLATFORM_SIDE));
        }
        match shape {
            Some(Shape::Box { size }) => object
                .overrides
                .set("size", Value::numbers(size.to_array().map(|side| Quantity::LENGTH.quantize(side)))),
            Some(Shape::Polygon(points)) => {
                object.overrides.set("polygon", Kind::Polygon.quantize(points.to_vec().to_value()))
            }
            _ => {}
        }
        let position = pixels_from_units(at, GROUND).map(|along| Quantity::COORDINATE.quantize(along));
        object.pose = Pose::new(position, Quantity::ANGLE.quantize(normal_degrees(-rotation)));
        self.objects.push((element.line, object));
        Ok(())
    }

    fn set_material(&mut self, element: &Element, object: &mut Object) {
        let name = element.get("material").unwrap_or("wood").to_ascii_lowercase();
        let own_prefab = format!("{}-{name}", object.prefab);
        if !MATERIALS.contains(&&*name) {
            self.warn(
                element,
                Code::Replaced,
                format!("the unknown material {} is replaced by `wood`", excerpt(&name)),
            );
        } else if built_in_catalog().prefab_names().any(|known| known == own_prefab) {
            object.prefab = own_prefab.into();
        } else if name != "wood" {
            object
                .overrides
                .set("material", Value::text(&format!("{}{name}", self.fork.set().material_prefix)));
        }
    }

    fn settings(&self) -> Content {
        let half_width = self.width * HALF_TILE * PIXELS_PER_UNIT + BOUNDS_MARGIN;
        let (middle, seen) = self.camera.unwrap_or((0.0, 2.0 * HALF_TILE + 3.0));
        // The ground stands as low in the view as it usually does.
        let size = point(16.0, 9.0) / 16.0 * seen * PIXELS_PER_UNIT;
        let corner = point(CENTRE_X + middle * PIXELS_PER_UNIT - size.x / 2.0, GROUND - size.y * 8.0 / 9.0);
        let usual = Settings::default();
        let settings = Settings {
            title: self.title.clone(),
            gravity: GRAVITY,
            sling: pixels_from_units(self.slingshot + POUCH, GROUND),
            sling_pull: FULL_PULL,
            ground_material: GROUND_MATERIAL.into(),
            mechanics: self.fork.mechanics(),
            view: Rect::between(corner.round(), (corner + size).round()),
            bounds: Bounds(Rect {
                min: usual.bounds.0.min.with_x(CENTRE_X - half_width),
                max: usual.bounds.0.max.with_x(CENTRE_X + half_width),
            }),
            ..usual.clone()
        };
        let changed = SETTING_FIELDS.iter().filter(|field| (field.get)(&settings) != (field.get)(&usual));
        Content::Settings(
            changed.map(|field| (field.key.into(), field.kind.quantize((field.get)(&settings)))).collect(),
        )
    }

    fn finish(self) -> Result<Level, ReadError> {
        let heading = format!("From Science Birds XML, with the {} sizes and physics.", self.fork.name());
        let top =
            [self.settings().plain_line(), Content::Birds(Birds(self.birds)).plain_line(), String::new()];
        let objects =
            self.objects.into_iter().map(|(line, object)| (Some(line), Content::Object(object).plain_line()));
        let import = Import { problems: self.problems, fork: Some(self.fork.name()), ..Import::default() };
        imported_level(&heading, "the XML", top.map(|text| (None, text)).into_iter().chain(objects), import)
    }
}
