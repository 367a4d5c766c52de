//! A level that keeps its statements' ids on its way to a worker and back, for `#[serde(with)]`.

use std::borrow::Cow;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::file::statements_of;
use crate::runtime::level::{Import, Level, StatementId};
use crate::runtime::syntax::Problem;

/// It is only analysed, or has its statements taken over, so it does without the file's encoding.
#[derive(Serialize, Deserialize)]
struct Sent<'a> {
    texts: Vec<Option<Cow<'a, str>>>,
    header: StatementId,
    import: Option<(Vec<Problem>, Vec<u32>)>,
}

pub fn serialize<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
    let texts = level.slots.iter().map(|slot| Some(slot.as_ref()?.text())).collect();
    let import = level.import.as_ref().map(|import| (import.problems.clone(), import.lines.clone()));
    Sent { texts, header: level.header, import }.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Level, D::Error> {
    let Sent { texts, header, import } = Sent::deserialize(deserializer)?;
    let slots = statements_of(texts.iter().map(Option::as_deref));
    let mut level = Level::from_slots(slots.map_err(|problem| D::Error::custom(problem.message))?, header);
    level.import = import.map(|(problems, lines)| Arc::new(Import { problems, lines, ..Import::default() }));
    Ok(level)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::level::{Birds, Content};
    use crate::testing::level;

    #[test]
    fn an_edited_level_comes_back_with_every_statement_in_its_place() {
        let mut edited = level("# Thé\r\n\r\npig 1 2 0\r\n# Two\r\nwood-box  3 4 0 # Mine\r\nnonsense");
        let ids: Vec<_> = edited.objects().map(|(id, _)| id).collect();
        edited.swap(ids[0], None);
        let mut moved = edited.object(ids[1]).unwrap().clone();
        moved.pose.position.x = 3.25;
        edited.put(Some(ids[1]), Content::Object(moved));
        edited.put(None, Content::Birds(Birds::plain(2)));

        let mut bytes = Vec::new();
        serialize(&edited, &mut rmp_serde::Serializer::new(&mut bytes)).unwrap();
        let back = deserialize(&mut rmp_serde::Deserializer::new(&bytes[..])).unwrap();
        assert_eq!((back.to_text(), back.differences_from(&edited)), (edited.to_text(), Vec::new()));
        let settings = Content::Settings(Default::default());
        assert_eq!(back.free_slot_for(&settings), edited.free_slot_for(&settings));
    }
}
