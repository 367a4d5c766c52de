use crate::geometry::Point;
use crate::notation::{Name, Properties, choice};

/// The name that stands for the fixed world at either end of a joint.
pub const WORLD: &str = "world";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    Hinge,
    Weld,
    Rope,
    Spring,
    Slider,
}

choice!(JointKind { Hinge "hinge", Weld "weld", Rope "rope", Spring "spring", Slider "slider" });

impl JointKind {
    pub fn has_pivot(self) -> bool {
        matches!(self, Self::Hinge | Self::Slider)
    }
}

/// An `@joint` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    pub kind: JointKind,
    /// The ids of the two objects, or [`WORLD`].
    pub ends: [Name; 2],
    /// In level pixels.
    pub pivot: Option<Point>,
    pub properties: Properties,
}

impl Joint {
    /// The id of the object that the pivot goes along with.
    pub fn pivot_owner(&self) -> &Name {
        &self.ends[usize::from(&*self.ends[0] == WORLD)]
    }

    /// The ids that it names.
    pub fn objects(&self) -> impl Iterator<Item = &Name> {
        self.ends.iter().filter(|end| &***end != WORLD)
    }
}
