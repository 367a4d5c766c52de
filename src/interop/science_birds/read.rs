//! From XML to a level.

use std::sync::Arc;

use super::elements::{Element, scan};
use super::fit::best_fork;
use super::forks::GROUND_MATERIAL;
use super::pieces::{MATERIALS, PLATFORM_SIDE, Piece};
use super::{
    BOUNDS_MARGIN, CENTRE_X, FULL_PULL, Fork, GRAVITY, GROUND, HALF_TILE, PIXELS_PER_UNIT, POUCH,
    pixels_from_units,
};
use crate::runtime::geometry::{Point, Pose, Rect, Shape, normal_degrees, point};
use crate::runtime::level::{
    Birds, Bounds, Content, Import, Level, MAX_BIRDS, MAX_FILE_BYTES, Object, ReadError, SETTING_FIELDS,
    Settings,
};
use crate::runtime::syntax::{
    Choice as _, Code, FieldType as _, Kind, Name, Problem, Quantity, UnlocatedProblem, Value, capped,
    decode_text, excerpt, first_conflict, number,
};
use crate::storage::built_in_catalog;

/// A file's fork is told from this many of its elements.
const MAX_ELEMENTS_FITTED: usize = 2000;
const USUAL_SLINGSHOT: Point = point(-8.0, -2.5);
/// In units. Every number must come to a coordinate within the limits.
const LARGEST: f64 = 10_000.0;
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
        return Err(ReadError(
            UnlocatedProblem::new(
                Code::UnreadableFile,
                "this is no Science Birds level: it has no `<Level>`",
            )
            .of_whole_file(),
        ));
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
        let known: &[&str] = match &*element.name.to_ascii_lowercase() {
            "level" => {
                self.title = element.get("title").unwrap_or_default().into();
                self.width = number_in(element, "width", Some(1.0))?.clamp(1.0, 2000.0);
                &["width", "title"]
            }
            "camera" => {
                self.camera = Some((
                    number_in(element, "x", Some(0.0))?,
                    number_in(element, "maxWidth", Some(30.0))?.abs().max(5.0),
                ));
                &["x", "y", "minWidth", "maxWidth"]
            }
            "slingshot" => {
                self.slingshot = place_of(element)?;
                &["x", "y"]
            }
            "score" | "birds" | "gameobjects" => &["highScore"],
            "birdsamount" => {
                let count = Quantity::whole(0.0, MAX_BIRDS as f64)
                    .check("`BirdsAmount`", &Value::text(&element.text))?;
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
                &["type"]
            }
            "block" | "pig" | "tnt" => {
                self.object(element)?;
                &["type", "material", "x", "y", "rotation"]
            }
            "platform" => {
                self.object(element)?;
                &["type", "material", "x", "y", "rotation", "scale", "scaleX", "scaleY", "width"]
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
        let is_unknown = |key: &&String| {
            !key.starts_with("xmlns") && !known.iter().any(|known| known.eq_ignore_ascii_case(key))
        };
        for key in element.attributes.iter().map(|(key, _)| key).filter(is_unknown) {
            self.warn(
                element,
                Code::Skipped,
                format!("the unknown attribute {} of {} is left out", excerpt(key), excerpt(&element.name)),
            );
        }
        Ok(())
    }

    fn piece(&mut self, element: &Element) -> Result<&'static Piece, UnlocatedProblem> {
        let name = element.get("type").unwrap_or_default();
        let named = Piece::of(&element.name)
            .find(|piece| piece.name.eq_ignore_ascii_case(name.strip_prefix("Pig").unwrap_or(name)));
        match (named, Piece::of(&element.name).next()) {
            (Some(piece), _) => Ok(piece),
            (None, Some(only @ Piece { element: "TNT" | "Platform", .. })) => Ok(only),
            (None, Some(usual @ Piece { element: "Pig" | "Bird", .. })) => {
                let message = format!(
                    "the `{}` of unknown type {} is replaced by a `{}`",
                    usual.element,
                    excerpt(name),
                    usual.name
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
            tuning: self.fork.tuning(),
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

    /// Builds the level, with comments that list what was left out, so that a converted file keeps that
    /// record.
    fn finish(mut self) -> Result<Level, ReadError> {
        self.problems.sort_by_key(|problem| problem.line);
        let heading = format!("# From Science Birds XML, with the {} sizes and physics.", self.fork.name());
        let notes = capped(self.problems.clone()).into_iter().map(|problem| match problem.line {
            Some(line) => format!("# Line {line} of the XML: {}", problem.message),
            None => format!("# {}", problem.message),
        });
        let top =
            [self.settings().plain_line(), Content::Birds(Birds(self.birds)).plain_line(), String::new()];
        let top = [heading].into_iter().chain(notes).chain(top).map(|text| (1, text));
        let objects =
            self.objects.into_iter().map(|(line, object)| (line, Content::Object(object).plain_line()));
        let (lines, text): (Vec<u32>, String) =
            top.chain(objects).map(|(line, text)| (line, text + "\n")).unzip();
        let mut level = Level::parse(text.as_bytes())?;
        level.import = Some(Arc::new(Import {
            problems: self.problems,
            lines,
            fork: Some(self.fork.name()),
            belongings: Default::default(),
        }));
        Ok(level)
    }
}
