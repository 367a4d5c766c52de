//! The kind of game that a level is: changing it, and starting another level of it.

use crate::document::{Document, Selection};
use crate::runtime::level::{Content, Count, Level, Rule, RuleKind, RuleSetName, Test};
use crate::runtime::syntax::FieldType as _;

/// The settings that are about one level, and not about its game.
const OWN_SETTINGS: [&str; 4] = ["title", "caption", "stars", "rival"];

impl Document {
    /// A slingshot level that becomes a puzzle keeps its goal and its birds, which a puzzle must state. One with
    /// nothing to shoot at loses its slingshot.
    pub fn set_rule_set(&mut self, rules: RuleSetName) {
        if (self.settings().rules, rules) == (RuleSetName::Slingshot, RuleSetName::Puzzle) {
            if let Some(goal) = self.implied_goal().filter(|_| !self.pigs().is_empty()) {
                self.add_rule(goal);
            }
            let (birds, has_goal) =
                (self.level().birds(), self.level().rules().any(|(_, rule)| rule.kind == RuleKind::Win));
            if has_goal || !birds.are_plain() {
                self.set_birds(birds);
                self.remark("The goal and the slingshot stay. Both can be removed in the level's inspector.");
            } else if let Some((id, _)) = self.level().birds_line() {
                self.remove(id);
            }
        }
        self.set_setting("rules", Some(&rules.to_value()));
    }

    /// Takes the birds from a puzzle.
    pub fn remove_slingshot(&mut self) {
        while let Some((id, _)) = self.level().birds_line() {
            self.remove(id);
        }
    }

    /// A new level with this one's settings and rules, and with as few of each thing as those need.
    pub fn blank_copy(&self) -> Level {
        let mut kept = Selection::new();
        let rules = || self.level().rules().map(|(_, rule)| rule);
        let mut wanted: Vec<_> = rules().flat_map(Rule::names).map(|name| (name.clone(), 1)).collect();
        wanted.extend(rules().filter_map(|rule| match &rule.condition.test {
            Test::Things { count: Count::AtLeast(least), name, .. } => Some((name.clone(), *least as usize)),
            _ => None,
        }));
        let mut needs_terrain = false;
        while let Some((name, count)) = wanted.pop() {
            needs_terrain |= self.names().get(&name).is_some_and(|named| named.is_terrain);
            let members = self.members(&name);
            let lacking = count.saturating_sub(members.intersection(&kept).count());
            for member in members.difference(&kept).take(lacking).copied().collect::<Vec<_>>() {
                let ends = self.joint(member).into_iter().flat_map(|joint| joint.objects());
                for id in ends.filter_map(|end| Some(self.placement().named(end)?.id)).chain([member]) {
                    kept.insert(id);
                    let references =
                        self.placement().get(id).into_iter().flat_map(|placed| placed.spec.references());
                    wanted.extend(references.map(|(_, name)| (name.clone(), 1)));
                }
            }
        }
        let is_kept = |end| self.placement().named(end).is_some_and(|placed| kept.contains(&placed.id));
        let mut text = String::new();
        for (id, statement) in self.level().statements() {
            let mut content = statement.content().clone();
            let stays = match (&mut content, statement.content()) {
                (Content::Settings(settings), _) => {
                    for key in OWN_SETTINGS {
                        settings.remove(key);
                    }
                    !settings.is_empty()
                }
                (_, Content::Birds(_) | Content::Rule(_)) => true,
                (_, Content::Tiles(_) | Content::Row(_)) => needs_terrain && self.settings().ground.is_none(),
                (_, Content::Joint(joint)) => joint.objects().all(is_kept),
                _ => kept.contains(&id),
            };
            if stays {
                text += &(content.plain_line() + "\n");
            }
        }
        Level::parse(text.as_bytes()).unwrap_or_default()
    }
}
