//! One thing that is being imported, and the definition that it becomes.

use std::sync::Arc;

use super::IMPORTED;
use super::source::{Part, SourcePicture};
use crate::document::DefinitionId;
use crate::media::image::{Image, SimpleShape, Trace, TraceOptions, trace};
use crate::project::{LookKey, Project};
use crate::runtime::geometry::{Point, Pose, Rect, Shape, point};
use crate::runtime::prefab::{Catalog, EXTENDS, MAX_MASK_POINTS, MAX_TILE_KINDS, Section, read_mask};
use crate::runtime::syntax::{FieldType as _, Name, Properties, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Block,
    Pig,
    Bird,
    Ground,
    Decoration,
    Backdrop,
    Tileset,
    /// It is only copied, for a picture field to choose.
    Picture,
    /// It is copied, and becomes this picture of the game's look.
    Look(LookKey),
}

impl Use {
    pub const ALL: [Self; 12] = [
        Self::Block,
        Self::Pig,
        Self::Bird,
        Self::Ground,
        Self::Decoration,
        Self::Backdrop,
        Self::Tileset,
        Self::Look(LookKey::Logo),
        Self::Look(LookKey::TitlePicture),
        Self::Look(LookKey::Icon),
        Self::Look(LookKey::Launcher),
        Self::Picture,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "Block",
            Self::Pig => "Pig",
            Self::Bird => "Bird",
            Self::Ground => "Ground",
            Self::Decoration => "Decoration",
            Self::Backdrop => "Backdrop",
            Self::Tileset => "Tileset",
            Self::Picture => "Picture only",
            Self::Look(key) => key.label(),
        }
    }

    /// What a prefab of this use extends.
    fn parent(self) -> Option<&'static str> {
        match self {
            Self::Block => Some("wood-box"),
            Self::Pig => Some("pig"),
            Self::Bird => Some("bird"),
            Self::Ground => Some("ledge"),
            Self::Decoration => Some("tree"),
            Self::Backdrop | Self::Tileset | Self::Picture | Self::Look(_) => None,
        }
    }

    pub fn is_prefab(self) -> bool {
        self.parent().is_some()
    }

    /// That of the built-in one, whose weight the slingshot is made for.
    pub fn usual_size(self) -> Option<f64> {
        match self {
            Self::Pig => Some(48.0),
            Self::Bird => Some(38.0),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collider {
    Outline,
    Box,
    Circle,
}

pub struct Piece {
    pub name: String,
    pub used_as: Use,
    pub material: Name,
    /// The longer side of its opaque part, in the level.
    pub size: f64,
    pub collider: Collider,
    pub is_pixelated: bool,
    /// For a tileset, in the picture's pixels: a tile's side, the margin and the spacing.
    pub grid: [u32; 3],
    /// It takes the place of whatever has its name.
    pub replaces: bool,
    pub image: Arc<Image>,
    pub(super) options: TraceOptions,
    pub trace: Trace,
    /// The one that `image` is comes first.
    pub pictures: Vec<SourcePicture>,
}

impl Piece {
    pub fn options(&self) -> TraceOptions {
        self.options
    }

    pub fn retrace(&mut self, options: TraceOptions) {
        if let Some(trace) = trace(&self.image, options) {
            (self.options, self.trace) = (options, trace);
        }
    }

    /// The name in `assets/` of each of its pictures.
    pub(super) fn files(&self, name: &str) -> Vec<String> {
        let folder = if self.used_as == Use::Backdrop { "backdrops/" } else { "" };
        // A variant is named after the sprite, which may be the first frame.
        let is_first_frame = self.pictures[0].part == Part::Frame && self.used_as != Use::Backdrop;
        let sprite = if is_first_frame { format!("{name}-1") } else { name.into() };
        let mut frames = 0;
        let file = |(index, picture): (usize, &SourcePicture)| {
            frames += usize::from(picture.part == Part::Frame);
            let stem = match picture.part {
                _ if index == 0 => sprite.clone(),
                Part::Plain | Part::Frame => format!("{name}-{frames}"),
                variant => format!("{sprite}.{}", variant.name().to_lowercase()),
            };
            format!("{folder}{stem}.{}", picture.extension())
        };
        self.pictures.iter().enumerate().map(file).collect()
    }

    pub(super) fn definition(&self, name: &Name) -> Option<DefinitionId> {
        let section = match self.used_as {
            Use::Tileset => Section::Tilesets,
            other if other.is_prefab() => Section::Prefabs,
            _ => return None,
        };
        Some(DefinitionId { section, name: name.clone() })
    }

    /// Whether anything else has that name.
    pub fn clashes(&self, name: &Name, project: &Project) -> bool {
        self.definition(name).is_some_and(|subject| subject.written(project).is_some())
            || (self.used_as == Use::Backdrop && project.art.backdrop_file(name).is_ok())
            || self.files(name).iter().any(|file| project.art.has(file))
    }

    /// Its collider, in the picture's pixels.
    pub fn outline(&self) -> Vec<Point> {
        self.shape(1.0).outline(Pose::at(self.origin()))
    }

    fn collider_in_use(&self) -> Collider {
        if self.used_as == Use::Decoration { Collider::Box } else { self.collider }
    }

    /// The middle of its collider, in the picture's pixels.
    fn origin(&self) -> Point {
        match self.collider_in_use() {
            Collider::Circle => self.trace.circle.centre,
            Collider::Box | Collider::Outline => self.trace.bounds.centre(),
        }
    }

    fn shape(&self, scale: f64) -> Shape {
        match self.collider_in_use() {
            Collider::Box => Shape::Box { size: self.trace.bounds.size() * scale },
            Collider::Circle => Shape::Circle { radius: self.trace.circle.radius * scale },
            Collider::Outline => {
                Shape::Polygon(self.trace.polygon.iter().map(|at| (*at - self.origin()) * scale).collect())
            }
        }
    }

    pub fn scale(&self) -> f64 {
        self.size / self.trace.bounds.size().max_element()
    }

    /// As a tileset: its columns and rows.
    pub fn counts(&self) -> [u32; 2] {
        let [side, margin, spacing] = self.grid;
        self.image.size.to_array().map(|length| {
            ((length as u32 + spacing).saturating_sub(2 * margin) / (side + spacing).max(1)).max(1)
        })
    }

    /// As a tileset: each tile's place in the picture, up to the limit.
    pub fn cells(&self) -> impl Iterator<Item = Rect> {
        let ([columns, rows], [side, margin, spacing]) = (self.counts(), self.grid.map(f64::from));
        (0..(columns * rows).min(MAX_TILE_KINDS)).map(move |index| {
            let min = point((index % columns).into(), (index / columns).into()) * (side + spacing) + margin;
            Rect { min, max: min + side }
        })
    }

    /// Why it cannot be imported as it is set.
    pub fn problem(&self) -> Option<&'static str> {
        let has_too_many =
            self.used_as == Use::Tileset && self.counts().iter().product::<u32>() > MAX_TILE_KINDS;
        has_too_many.then_some("A tileset holds at most 4,096 tiles. Make the tiles larger.")
    }

    pub(super) fn fields(&self, name: &str, catalog: &Catalog) -> Properties {
        let files: Vec<_> = self.files(name).iter().map(|file| Value::text(file)).collect();
        let mut fields = if self.used_as == Use::Tileset {
            self.tileset_fields(files[0].clone())
        } else {
            self.prefab_fields(files, catalog)
        };
        fields.extend(self.is_pixelated.then_some(("pixelated", Value::Flag(true))));
        let rounded = |key: &str, value: Value| match catalog.kind_of(key) {
            Some(kind) if self.used_as.is_prefab() => kind.quantize(value),
            _ => value,
        };
        fields.into_iter().map(|(key, value)| (key.into(), rounded(key, value))).collect()
    }

    fn prefab_fields(&self, files: Vec<Value>, catalog: &Catalog) -> Vec<(&'static str, Value)> {
        let (scale, is_block) = (self.scale(), self.used_as == Use::Block);
        // The box of its material has the health and the points that suit that.
        let alike = format!("{}-box", self.material);
        let has_alike = is_block && catalog.prefab(&alike).is_ok();
        let parent = if has_alike { &alike } else { self.used_as.parent().unwrap_or_default() };
        let mut fields = vec![(EXTENDS, Value::text(parent)), ("category", Value::text(IMPORTED))];
        fields.extend(is_block.then(|| ("material", Value::Text(self.material.clone()))));
        fields.push(match self.shape(scale) {
            Shape::Box { size } => ("size", size.to_value()),
            Shape::Circle { radius } => ("radius", Value::Number(radius)),
            Shape::Polygon(points) => ("polygon", points.to_vec().to_value()),
        });
        let offset = (self.image.size / 2.0 - self.origin()) * scale;
        fields.extend([
            ("sprite", files[0].clone()),
            ("sprite_size", (self.image.size * scale).to_value()),
            ("sprite_offset", offset.to_value()),
        ]);
        let frames = files.into_iter().zip(&self.pictures).filter(|(_, own)| own.part == Part::Frame);
        let frames: Vec<_> = frames.map(|(file, _)| file).collect();
        fields.extend((!frames.is_empty()).then_some(("frames", Value::List(frames))));
        fields
    }

    fn tileset_fields(&self, image: Value) -> Vec<(&'static str, Value)> {
        let ([columns, rows], [side, margin, spacing]) = (self.counts(), self.grid);
        let numbers = [
            ("columns", columns),
            ("rows", rows),
            ("size", 32),
            ("cell", side),
            ("margin", margin),
            ("spacing", spacing),
        ];
        let mut fields = vec![("image", image), ("material", Value::text("ground"))];
        fields.extend(numbers.map(|(key, number)| (key, Value::Number(number.into()))));
        let masks = self.cells().map(|cell| self.mask_of(cell).unwrap_or(Value::text("none")));
        fields.push(("masks", Value::List(masks.collect())));
        fields
    }

    /// What is solid of the tile in `cell`, if anything is.
    fn mask_of(&self, cell: Rect) -> Option<Value> {
        let tile = self.image.part(cell)?;
        let trace = trace(&tile, TraceOptions { detail: 3, ..self.options })?;
        let is_full =
            trace.fits == Some(SimpleShape::Box) && trace.bounds.size().cmpge(0.85 * tile.size).all();
        if is_full || trace.polygon.len() > MAX_MASK_POINTS {
            return Some(Value::text("full"));
        }
        // Eighths, so that the slopes of neighbouring tiles meet.
        let mut points: Vec<_> =
            trace.polygon.iter().map(|at| (*at / tile.size * 8.0).round() / 8.0).collect();
        points.dedup();
        Some(points.to_value()).filter(|mask| read_mask(mask).is_some())
    }
}
