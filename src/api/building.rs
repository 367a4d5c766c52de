//! Building and changing a level in code.

use super::Value;
use crate::runtime::geometry::Pose;
use crate::runtime::level::{
    Birds, Cell, Content, Joint, JointKind, Level, Move, Object, ReadError, Row, Shot, StatementId, Tile,
    content_of,
};
use crate::runtime::syntax::{
    Choice as _, Code, Properties, UnlocatedProblem, excerpt, is_word, lowercase_name,
};

/// Names an object of one level, and of its copies, whatever else is added or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(super) StatementId);

/// An object as its level places it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectView<'a> {
    /// What the methods that change it take.
    pub id: ObjectId,
    /// The prefab that it is an instance of.
    pub prefab: &'a str,
    /// In pixels, with y down.
    pub position: [f64; 2],
    /// In degrees, clockwise.
    pub rotation: f64,
}

fn refusal(message: String) -> ReadError {
    ReadError(UnlocatedProblem::new(Code::BadValue, message).of_whole_file())
}

fn word(text: &str) -> Result<crate::runtime::syntax::Name, ReadError> {
    if is_word(text) {
        Ok(lowercase_name(text))
    } else {
        Err(refusal(format!("{} is not a name", excerpt(text))))
    }
}

fn set(properties: &mut Properties, key: &str, value: &Value) -> Result<(), ReadError> {
    properties.set(
        &word(key)?,
        value.written().ok_or_else(|| refusal(format!("the value of {} is not finite", excerpt(key))))?,
    );
    Ok(())
}

/// Each of these changes only its own line, and refuses what a level's file could not hold. Whether a prefab or a key
/// exists depends on the project, so [`Level::problems`] reports that. The keys are those of docs/level-format.md.
///
/// ```
/// use topple::{Catalog, Game, Level};
///
/// let mut level = Level::default();
/// level.set_setting("title", "Swing")?;
/// level.set_birds(["bird", "heavy"])?;
/// let seat = level.add_object("wood-plank", [900.0, 300.0], 0.0)?;
/// level.set_key(seat, "id", "seat")?;
/// level.set_key(seat, "size", [120.0, 20.0])?;
/// level.add_joint("hinge", ["seat", "world"], Some([900.0, 300.0]), [("motor", 30.0.into())])?;
/// let pig = level.add_object("pig", [0.0, 0.0], 0.0)?;
/// level.move_object(pig, [900.0, 618.0], 0.0)?;
/// level.add_tiles(30, 19, [Some(0), None, Some(0)])?;
///
/// assert!(level.problems(&Catalog::built_in()).is_empty());
/// assert!(String::from_utf8(level.to_bytes())?.contains("\npig 900 618 0\n"));
/// assert!(level.add_object("pig", [f64::NAN, 0.0], 0.0).is_err());
/// level.remove_object(pig);
/// assert_eq!(Game::new(&level, &Catalog::built_in())?.bodies().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Level {
    /// In the order of its file.
    pub fn list_objects(&self) -> impl Iterator<Item = ObjectView<'_>> {
        self.objects().map(|(id, object)| ObjectView {
            id: ObjectId(id),
            prefab: &object.prefab,
            position: object.pose.position.into(),
            rotation: object.pose.rotation,
        })
    }

    /// `position` is in pixels with y down, and `rotation` in degrees clockwise.
    pub fn add_object(
        &mut self,
        prefab: &str,
        position: [f64; 2],
        rotation: f64,
    ) -> Result<ObjectId, ReadError> {
        let content = Content::Object(Object::new(word(prefab)?, Pose::new(position.into(), rotation)));
        let id = ObjectId(self.free_slot_for(&content));
        self.write(None, content).map(|()| id)
    }

    /// As [`Self::add_object`] places one.
    pub fn move_object(&mut self, id: ObjectId, position: [f64; 2], rotation: f64) -> Result<(), ReadError> {
        self.write(
            Some(id.0),
            Content::Object(Object {
                pose: Pose::new(position.into(), rotation),
                ..self.object_to_change(id)?
            }),
        )
    }

    /// Returns whether the level had it.
    pub fn remove_object(&mut self, id: ObjectId) -> bool {
        self.object(id.0).is_some() && self.swap(id.0, None).is_some()
    }

    /// Gives an object a value in place of its prefab's.
    pub fn set_key(&mut self, id: ObjectId, key: &str, value: impl Into<Value>) -> Result<(), ReadError> {
        let mut object = self.object_to_change(id)?;
        set(&mut object.overrides, key, &value.into())?;
        self.write(Some(id.0), Content::Object(object))
    }

    /// Sets a key of `@level`, such as `rules`, `gravity` or one of the project's own fields.
    pub fn set_setting(&mut self, key: &str, value: impl Into<Value>) -> Result<(), ReadError> {
        let (id, mut settings) = self
            .setting_lines()
            .next_back()
            .map_or((None, Properties::default()), |(id, line)| (Some(id), line.clone()));
        set(&mut settings, key, &value.into())?;
        self.write(id, Content::Settings(settings))
    }

    /// The prefabs to shoot, first shot first.
    pub fn set_birds<'a>(&mut self, prefabs: impl IntoIterator<Item = &'a str>) -> Result<(), ReadError> {
        self.write(
            self.birds_line().map(|(id, _)| id),
            Content::Birds(Birds(prefabs.into_iter().map(word).collect::<Result<_, _>>()?)),
        )
    }

    /// Its `@solution`, which is empty if it has none, or has any move that is no shot.
    pub fn stored_solution(&self) -> &[Shot] {
        self.solution().map_or(&[], |(_, stored)| stored.shots())
    }

    /// Stores `moves` as its `@solution`, without trying them.
    pub fn set_moves(&mut self, moves: &[Move]) -> Result<(), ReadError> {
        self.write(self.solution().map(|(id, _)| id), Content::Solution(moves.iter().cloned().collect()))
    }

    /// Adds a goal or a switch as a level writes it, such as `@win all apple in basket for=1`.
    pub fn add_rule(&mut self, line: &str) -> Result<(), ReadError> {
        match content_of(line) {
            rule @ (Content::Rule(_) | Content::Unparsed { .. }) => self.put_if_read(None, rule),
            _ => Err(refusal(format!(
                "{} does not start with `@win`, `@lose`, `@star` or `@when`",
                excerpt(line)
            ))),
        }
    }

    /// Stores `shots` as its `@solution`, without trying them.
    pub fn set_solution(&mut self, shots: &[Shot]) -> Result<(), ReadError> {
        self.write(self.solution().map(|(id, _)| id), Content::Solution(shots.iter().copied().collect()))
    }

    /// Each of `ends` is an object's `id` key, or `world`. A hinge and a slider need a `pivot`, in level pixels.
    pub fn add_joint<'a>(
        &mut self,
        kind: &str,
        ends: [&str; 2],
        pivot: Option<[f64; 2]>,
        keys: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Result<(), ReadError> {
        let kind = JointKind::named(kind)
            .ok_or_else(|| refusal(format!("{} is no kind of joint", excerpt(kind))))?;
        let mut joint = Joint {
            kind,
            ends: ends.map(lowercase_name),
            pivot: pivot.map(Into::into),
            properties: Properties::default(),
        };
        keys.into_iter().try_for_each(|(key, value)| set(&mut joint.properties, key, &value))?;
        self.write(None, Content::Joint(Box::new(joint)))
    }

    /// Lays tiles in the main layer from `column` to the right, each by its index in the tileset. `None` skips a cell.
    pub fn add_tiles(
        &mut self,
        column: i32,
        row: i32,
        tiles: impl IntoIterator<Item = Option<u16>>,
    ) -> Result<(), ReadError> {
        let mut laid = Vec::new();
        for (offset, index) in (0..=2 * Cell::REACH + 1).zip(tiles) {
            let cell = Cell { x: column.saturating_add(offset), y: row };
            if cell.x.unsigned_abs().max(cell.y.unsigned_abs()) > Cell::REACH.unsigned_abs() {
                return Err(refusal("a tile is past the limit of row or column 10,000".into()));
            }
            laid.extend(index.map(|index| (cell, Tile { index, ..Tile::default() })));
        }
        Row::of(None, laid).map_or(Ok(()), |row| self.write(None, Content::Row(row)))
    }

    fn object_to_change(&self, id: ObjectId) -> Result<Object, ReadError> {
        self.object(id.0).cloned().ok_or_else(|| refusal("the level has no such object".into()))
    }

    /// It goes through its text, so that the level plays as it will once it has been saved and read.
    fn write(&mut self, id: Option<StatementId>, content: Content) -> Result<(), ReadError> {
        let line = content.canonical_line();
        let read = content_of(&line);
        if !matches!(read, Content::Unparsed { .. })
            && std::mem::discriminant(&read) != std::mem::discriminant(&content)
        {
            return Err(refusal(format!("{} would be read as something else", excerpt(&line))));
        }
        self.put_if_read(id, read)
    }

    fn put_if_read(&mut self, id: Option<StatementId>, read: Content) -> Result<(), ReadError> {
        if let Content::Unparsed { problem, .. } = read {
            return Err(ReadError(problem.of_whole_file()));
        }
        self.put(id, read);
        Ok(())
    }
}
