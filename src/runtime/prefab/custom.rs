//! Fields that a project declares for its own game, such as a tag or a hint.

use crate::runtime::syntax::{
    Choice, Code, Field, Kind, Name, Properties, Quantity, UnlocatedProblem, Value, choice, field, find_field,
};

/// The built-in keys of format 1, which no project can have as its own. A key that came later gives way to a
/// project's field of that name, so these two lists never grow.
const RESERVED_OBJECT_KEYS: &str = "size radius polygon spline material health points body density friction \
    restitution continuous sensor velocity spin moves sprite mirror z label id role layer group locked hidden \
    category blast blast_push blast_damage fuse fracture path path_speed path_mode path_ramp belt kick zone \
    zone_for wind zone_speed zone_target zone_rate zone_damage ability split_count split_angle boost egg \
    egg_speed egg_lift top_speed top_force steers quarry seek pursue separate spacing wander alarm run_speed \
    run_force jump_speed spawns energy frames frame_rate jump_sprite asleep upright faces speed_limit damping \
    spin_damping gravity_scale decor parallax";
const RESERVED_LEVEL_KEYS: &str = "title caption rules target_score skill enemy_every energy_drain rival gravity \
    backdrop tileset stars active_range sling sling_pull ground view bounds";

/// Whether a field belongs to objects or to levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldTarget {
    Object,
    Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Type {
    Text,
    Number,
    Flag,
    Point,
}

choice!(FieldTarget { Object "object", Level "level" });
choice!(Type { Text "text", Number "number", Flag "flag", Point "point" });

impl FieldTarget {
    /// Whether `key` is the built-in one even in a project that declares a field of that name.
    pub fn reserves(self, key: &str) -> bool {
        let keys = if self == Self::Object { RESERVED_OBJECT_KEYS } else { RESERVED_LEVEL_KEYS };
        keys.split(' ').any(|reserved| reserved == key)
    }
}

#[derive(Clone, Debug)]
pub struct CustomField {
    pub key: Name,
    pub on: FieldTarget,
    holds: Type,
    pub label: Name,
    pub help: Name,
    default: Option<Value>,
}

/// The keys of a declaration, beside `default`.
pub static DECLARATION_FIELDS: &[Field<CustomField>] = &[
    field!(Editor, on, "On", FieldTarget::KIND, "Whether objects or levels have it"),
    field!(Editor, holds, "Holds", Type::KIND, "The type of its value"),
    field!(Editor, label, "Label", Kind::Text, "What the inspector calls it, in place of its key"),
    field!(Editor, help, "Help", Kind::Text, "Its tooltip"),
];

impl CustomField {
    /// The field that a definition describes, and its problems, by key.
    pub(super) fn read(key: Name, properties: &Properties) -> (Self, Vec<(Name, UnlocatedProblem)>) {
        let mut letters = key.chars();
        let label: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let mut custom = Self {
            key,
            on: FieldTarget::Object,
            holds: Type::Text,
            label: label.into(),
            help: "".into(),
            default: None,
        };
        let mut problems = properties.apply_each(|key, value| {
            if key == "default" {
                Ok(())
            } else {
                find_field(DECLARATION_FIELDS, key)?.apply(&mut custom, value)
            }
        });
        match properties.get("default").map(|value| custom.kind().check("default", value)).transpose() {
            Ok(default) => custom.default = default,
            Err(problem) => problems.push(("default".into(), problem)),
        }
        if custom.on == FieldTarget::Object && custom.on.reserves(&custom.key) {
            problems.push((
                "".into(),
                UnlocatedProblem::new(Code::BadPrefab, format!("`{}` is a built-in key", custom.key)),
            ));
        }
        (custom, problems)
    }

    pub fn kind(&self) -> Kind {
        match self.holds {
            Type::Text => Kind::Text,
            Type::Number => Kind::Number(Quantity::new(-1e12, 1e12, "")),
            Type::Flag => Kind::Flag,
            Type::Point => Kind::POINT,
        }
    }

    /// Its value in `values`, or its default.
    pub fn value_among(&self, values: &Properties) -> Value {
        let given = values.get(&self.key).and_then(|value| self.kind().check(&self.key, value).ok());
        given.or_else(|| self.default.clone()).unwrap_or_else(|| match self.holds {
            Type::Text => Value::text(""),
            Type::Number => Value::Number(0.0),
            Type::Flag => Value::Flag(false),
            Type::Point => Value::numbers([0.0, 0.0]),
        })
    }
}
