//! A map's objects, placed where Tiled shows them.

use serde_json::Value as Json;

use super::cells::Gid;
use super::layers::Placed;
use super::node::Node;
use super::tilesets::{beside, collider_of};
use super::{Importer, free_name, text_value};
use crate::runtime::geometry::{Point, Pose, Rect, Shape, direction, normal_degrees, point};
use crate::runtime::level::{Content, Object, WORLD};
use crate::runtime::prefab::{SHAPE_KEYS, slug};
use crate::runtime::syntax::{FieldType as _, Kind, Problem, Quantity, Value, excerpt, lowercase_name};

/// What an object with no class becomes, with its own shape: fixed ground, or a picture with no body.
const TERRAIN: &str = "hill";
pub const DECORATION: &str = "bush";
const ELLIPSE_POINTS: u32 = 16;

/// About an object's own x and y, before it is turned.
enum Form {
    Point,
    Box(Rect),
    Ellipse(Rect),
    Polygon(Vec<Point>),
}

impl Form {
    /// `None` for a line or text.
    fn of(object: Node<'_>) -> Option<Self> {
        let area = Rect::between(Point::ZERO, object.point("width", "height"));
        match ["polyline", "text", "polygon"].map(|key| object.get(key).is_some()) {
            [true, ..] | [_, true, _] => None,
            [.., true] => {
                Some(Self::Polygon(object.list("polygon").map(|corner| corner.point("x", "y")).collect()))
            }
            _ if area.size().min_element() == 0.0 || object.flag_or("point", false) => Some(Self::Point),
            _ if object.flag_or("ellipse", false) => Some(Self::Ellipse(area)),
            _ => Some(Self::Box(area)),
        }
    }

    fn outline(&self) -> Vec<Point> {
        match self {
            Self::Point => vec![Point::ZERO],
            Self::Box(area) => area.corners().into(),
            Self::Ellipse(area) => (0..ELLIPSE_POINTS)
                .map(|index| {
                    area.centre()
                        + direction(f64::from(index * 360) / f64::from(ELLIPSE_POINTS)) * area.size() / 2.0
                })
                .collect(),
            Self::Polygon(points) => points.clone(),
        }
    }

    /// Its key, about `centre`. A square keeps a round prefab round.
    fn field(&self, centre: Point, is_round: bool) -> Option<(&'static str, Value)> {
        let is_square = |area: &Rect| (area.size().x - area.size().y).abs() < 0.01;
        Some(match self {
            Self::Point => return None,
            Self::Box(area) | Self::Ellipse(area)
                if is_square(area) && (is_round || matches!(self, Self::Ellipse(_))) =>
            {
                ("radius", Quantity::LENGTH.quantize(area.size().x / 2.0).to_value())
            }
            Self::Box(area) => ("size", area.size().map(|side| Quantity::LENGTH.quantize(side)).to_value()),
            _ => (
                "polygon",
                Kind::Polygon
                    .quantize(self.outline().iter().map(|at| *at - centre).collect::<Vec<_>>().to_value()),
            ),
        })
    }
}

fn pose_of(object: Node<'_>) -> Pose {
    Pose::new(object.point("x", "y"), object.number("rotation"))
}

/// A collision shape's outline, in its tile.
pub fn outline_of(shape: Node<'_>) -> Option<Vec<Point>> {
    Some(
        Form::of(shape)?
            .outline()
            .into_iter()
            .map(|at| pose_of(shape).world_from_local(at))
            .collect::<Vec<_>>(),
    )
    .filter(|points| points.len() > 2)
}

/// What a tile object has from its tile.
struct Drawn {
    area: Rect,
    keys: Vec<(&'static str, Value)>,
    collider: Option<Vec<Point>>,
    is_upside_down: bool,
    tile: Json,
}

impl Importer<'_> {
    pub(super) fn object(&mut self, given: Node<'_>, layer: &Placed<'_>) -> Result<(), Problem> {
        let tree = self.with_template(given)?;
        let node = Node(&tree);
        let title = match node.text("name") {
            "" => format!("object {}", node.number("id")),
            name => format!("object {} ({})", node.number("id"), excerpt(name)),
        };
        match self.convert(node, layer, &title) {
            Ok(object) => object.into_iter().for_each(|object| self.add(node, &Content::Object(object))),
            Err(cause) => self.lose(node, format!("{title} is left out, since {cause}")),
        }
        Ok(())
    }

    fn with_template(&self, object: Node<'_>) -> Result<Json, Problem> {
        if object.text("template").is_empty() {
            return Ok(object.0.clone());
        }
        let path = beside(&self.folder, object.text("template"));
        let template = self.read_file(object, &path)?;
        let mut merged = template["object"].as_object().cloned().unwrap_or_default();
        // A template numbers its tile in a tileset of its own.
        let tileset = Node(&template["tileset"]);
        let file = beside(path.parent().unwrap_or(&path), tileset.text("source"));
        let sheet = self
            .sheets
            .iter()
            .find(|sheet| sheet.path.as_ref().is_some_and(|path| path.file_name() == file.file_name()));
        if let Some(gid) = merged.get_mut("gid") {
            let shift = sheet.map(|sheet| f64::from(sheet.first_id) - tileset.number("firstgid"));
            *gid = shift.map_or(0.0, |shift| Node(&template["object"]).number("gid") + shift).into();
        }
        let properties = Node(&template["object"])
            .list("properties")
            .chain(object.list("properties"))
            .map(|property| property.0.clone())
            .collect();
        merged.extend(
            object
                .0
                .as_object()
                .cloned()
                .unwrap_or_default()
                .into_iter()
                .chain([("properties".into(), properties)]),
        );
        Ok(merged.into())
    }

    /// `None` for the slingshot. The error is the cause.
    fn convert(&mut self, node: Node<'_>, layer: &Placed<'_>, title: &str) -> Result<Option<Object>, String> {
        let drawn = node.get("gid").map(|_| self.drawn(node).ok_or("its tile has no picture")).transpose()?;
        let tile = Node(drawn.as_ref().map_or(&Json::Null, |drawn| &drawn.tile));
        let form = match &drawn {
            Some(Drawn { collider: Some(outline), .. }) => Form::Polygon(outline.clone()),
            Some(drawn) => Form::Box(drawn.area),
            None => Form::of(node).ok_or("it is text or an open line")?,
        };
        let centre = drawn.as_ref().map_or_else(|| Rect::around(form.outline()), |drawn| drawn.area).centre();
        let turn = if drawn.as_ref().is_some_and(|drawn| drawn.is_upside_down) { 180.0 } else { 0.0 };
        let position = (pose_of(node).world_from_local(centre) + layer.offset)
            .map(|at| Quantity::COORDINATE.quantize(at));
        let (catalog, class) = (
            self.around.catalog,
            Some(node.class()).filter(|class| !class.is_empty()).unwrap_or(tile.class()),
        );
        let prefab = match (class, &form) {
            ("", Form::Point) => return Err("it is a point with no class".into()),
            ("", Form::Box(_)) if drawn.is_some() => DECORATION.into(),
            ("", _) => TERRAIN.into(),
            _ if catalog.prefab(&lowercase_name(class)).is_ok() => lowercase_name(class),
            _ if ["sling", "slingshot"].contains(&&*lowercase_name(class)) => {
                self.settings.set("sling", position.to_value());
                return Ok(None);
            }
            // One that the project lacks is an error of the level, which names it.
            _ => slug(class, "unnamed"),
        };
        let spec = catalog.prefab(&prefab).ok();
        let mut object = Object::new(
            prefab,
            Pose::new(position, Quantity::ANGLE.quantize(normal_degrees(node.number("rotation") + turn))),
        );
        let is_round = spec.is_some_and(|spec| matches!(spec.shape, Shape::Circle { .. }));
        let own = form
            .field(centre, is_round)
            .into_iter()
            .chain(drawn.iter().flat_map(|drawn| drawn.keys.clone()))
            .map(|(key, value)| (key.into(), value));
        let in_layer = layer.keys();
        let mut fields: Vec<_> =
            own.chain(in_layer.iter().map(|(key, value)| (key.clone(), value.clone()))).collect();
        if class.is_empty() && in_layer.get("z").is_none() {
            fields.push(("z".into(), Value::Number(0.0)));
        }
        fields.retain(|(key, value)| spec.is_none_or(|spec| catalog.value_of(spec, key) != *value));
        object.overrides = fields.into_iter().collect();
        self.name_and_properties(&mut object, node, tile, title);
        Ok(Some(object))
    }

    fn name_and_properties(&mut self, object: &mut Object, node: Node<'_>, tile: Node<'_>, title: &str) {
        let name = lowercase_name(node.text("name").trim());
        if !name.is_empty() {
            let is_free = |id: &str| id != WORLD && !self.ids.contains(id);
            let id = if is_free(&name) {
                name.clone()
            } else {
                free_name(&format!("{name}-{}", node.number("id")), is_free)
            };
            if id != name {
                self.lose(node, format!("{title} gets the id {}, since its name is taken", excerpt(&id)));
            }
            object.overrides.set("id", text_value(&id));
            self.ids.insert(id);
        }
        if !node.flag_or("visible", true) {
            object.overrides.set("hidden", Value::Flag(true));
        }
        if node.get("capsule").is_some() {
            self.lose(node, format!("{title} is a capsule, and becomes a box"));
        }
        for property in tile.list("properties").chain(node.list("properties")) {
            let key = property.text("name").trim().to_lowercase();
            let Some(kind) = self.around.catalog.kind_of(&key) else {
                self.lose(
                    node,
                    format!("the property {} of {title} is no key, and is left out", excerpt(&key)),
                );
                continue;
            };
            SHAPE_KEYS
                .iter()
                .filter(|_| SHAPE_KEYS.contains(&&*key))
                .for_each(|shape| object.overrides.remove(shape));
            object.overrides.set(&key, property.value_as(kind));
        }
    }

    fn drawn(&mut self, node: Node<'_>) -> Option<Drawn> {
        let gid = Gid(node.number("gid") as u32);
        let sheet = self.sheet_of(gid)?;
        let (sprite, region, is_whole) = self.sprite_of(node, sheet, gid)?;
        let (set, tile, flips) = (self.sheets[sheet].node(), self.sheets[sheet].tile(gid), gid.tile(0));
        let size = Some(node.point("width", "height"))
            .filter(|size| size.min_element() > 0.0)
            .unwrap_or(region.size());
        let alignment = Some(set.text("objectalignment"))
            .filter(|name| !["", "unspecified"].contains(name))
            .unwrap_or("bottomleft");
        let share = |start: &str, end: &str| {
            if alignment.contains(start) {
                0.0
            } else if alignment.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        let offset =
            set.get("tileoffset").map_or(Point::ZERO, |offset| offset.point("x", "y")) * size / region.size();
        let area = Rect::between(Point::ZERO, size)
            .moved(offset - size * point(share("left", "right"), share("top", "bottom")));

        // Upside down is mirrored and turned by half.
        let is_mirrored = flips.flip_x != flips.flip_y;
        let place = |at: Point| {
            area.centre()
                + (at / region.size() - 0.5) * size * point(if is_mirrored { -1.0 } else { 1.0 }, 1.0)
        };
        let collider = collider_of(tile);
        let keys = [
            ("sprite", Some(text_value(&sprite))),
            ("sprite_region", (!is_whole).then(|| region.to_value())),
            ("sprite_size", Some(if collider.is_some() { size } else { Point::ZERO }.to_value())),
            ("sprite_offset", Some(Point::ZERO.to_value())),
            ("pixelated", Some(Value::Flag(true))),
            ("mirror", Some(Value::Flag(is_mirrored))),
        ];
        let (tile, is_rough) = (tile.0.clone(), collider.as_ref().is_some_and(|(_, is_exact)| !is_exact));
        if is_rough {
            self.lose(
                node,
                format!("the collision shapes of object {} are simplified to one outline", node.number("id")),
            );
        }
        Some(Drawn {
            area,
            keys: keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect(),
            collider: collider.map(|(outline, _)| outline.into_iter().map(place).collect()),
            is_upside_down: flips.flip_y,
            tile,
        })
    }
}
