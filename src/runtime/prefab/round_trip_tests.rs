//! Whatever the editor writes to a prefab file reads back.

use proptest::prelude::*;

use super::{PrefabFile, Section, is_valid_name, slug};
use crate::runtime::syntax::{Name, Properties};
use crate::testing::{any_value, awkward_text, seeded};

const SECTIONS: &[Section] = &[Section::Materials, Section::Prefabs, Section::Fields, Section::Tilesets];
const OLD_FILES: &[&str] = &[
    "",
    "// Only a comment",
    "(prefabs: { \"old\": (health: 1) }, materials: {})",
    "(\r\n  fields: {\r\n    old: (holds: text) // why\r\n  },\r\n  tilesets: {\r\n  }\r\n)\r\n",
];

fn any_name() -> impl Strategy<Value = Name> {
    awkward_text().prop_map(|text| slug(&text, "x"))
}

fn read(text: &str) -> PrefabFile {
    PrefabFile::read("mine.ron".into(), text.as_bytes()).unwrap_or_else(|problem| panic!("{problem}: {text}"))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_definition_reads_back_when_it_is_added_changed_renamed_and_removed(
        old in prop::sample::select(OLD_FILES),
        section in prop::sample::select(SECTIONS),
        [name, new_name, key] in [any_name(), any_name(), any_name()],
        fields in prop::collection::btree_map(any_name(), any_value(), 0..4),
        value in any_value(),
    ) {
        prop_assert!(is_valid_name(&name), "{name}");
        let mut fields: Properties = fields.into_iter().collect();
        let mut file = read(&read(old).with_definition(section, &name, &fields));
        for change in [Some(value.clone()), None, Some(value)] {
            let definition = file.definition(section, &name).unwrap();
            prop_assert_eq!(&definition.properties(), &fields);
            file = read(&file.with_field(definition, &key, change.as_ref()));
            match change {
                Some(value) => fields.set(&key, value),
                None => fields.remove(&key),
            }
        }
        let file = read(&file.with_name(file.definition(section, &name).unwrap(), &new_name));
        let definition = file.definition(section, &new_name).unwrap();
        prop_assert_eq!(definition.properties(), fields);
        let left = read(&file.text.without(definition));
        prop_assert_eq!(left.definitions(section).count(), read(old).definitions(section).count());
    }
}
