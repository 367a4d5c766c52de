//! The hashes that replays of format 1 hold. They miss some fields and count others that do not
//! affect play, and are frozen so that such a replay of an unchanged level opens with no warning.

use crate::playback::fingerprint::{Fingerprint, Lines};
use crate::runtime::level::{Content, Level, RuleSetName, SETTING_FIELDS, Settings};
use crate::runtime::prefab::{Catalog, Spec};
use crate::runtime::syntax::{FieldType as _, find_field};

const BODY_KEYS: &str = "size radius polygon health points body density friction restitution role";
const BEHAVIOUR_KEYS: &str = "blast blast_push blast_damage fuse fracture path path_speed path_mode path_ramp \
    belt kick zone zone_for wind zone_speed zone_target zone_rate zone_damage ability split_count split_angle \
    boost egg egg_speed egg_lift top_speed top_force steers quarry seek pursue separate spacing wander faces \
    speed_limit run_speed run_force jump_speed spawns energy asleep damping spin_damping gravity_scale upright \
    decor parallax";
const SETTING_KEYS: &str =
    "target_score skill enemy_every energy_drain rival tileset active_range sling_pull";

pub fn fingerprint(level: &Level, catalog: &Catalog) -> Fingerprint {
    Fingerprint { level: level_hash(level), prefabs: prefabs_hash(level, catalog) }
}

fn level_hash(level: &Level) -> u64 {
    let (mut lines, settings, usual) = (Lines::default(), level.settings(), Settings::default());
    for content in level.statements().map(|(_, statement)| statement.content()) {
        if matches!(content, Content::Object(_) | Content::Joint(_) | Content::Row(_)) {
            lines.add(&content.canonical_line());
        }
    }
    let Settings { gravity, sling, ground, bounds, .. } = &settings;
    lines.add(&format!("{gravity} {sling} {ground:?} {} {}", bounds.0.min, bounds.0.max));
    lines.add(&level.birds().0.join(" "));
    for field in SETTING_KEYS.split(' ').filter_map(|key| find_field(SETTING_FIELDS, key).ok()) {
        if (field.get)(&settings) != (field.get)(&usual) {
            lines.add(&format!("{}={}", field.key, (field.get)(&settings)));
        }
    }
    if matches!(settings.rules, RuleSetName::Hockey | RuleSetName::Chase) {
        lines.add(&settings.view.to_value().to_string());
    }
    lines.finish()
}

fn prefabs_hash(level: &Level, catalog: &Catalog) -> u64 {
    let placed = level.objects().filter_map(|(_, object)| catalog.resolve(&object.prefab, &object.overrides));
    let birds = level.birds().0.into_iter().filter_map(|name| catalog.prefab(&name).ok().cloned());
    let mut specs: Vec<_> = placed.chain(birds).collect();
    specs.dedup();
    specs.extend(catalog.descendants(&specs));

    let mut lines = Lines::default();
    for spec in &specs {
        BODY_KEYS.split(' ').for_each(|key| lines.add(&catalog.value_of(spec, key).to_string()));
    }
    for spec in specs.iter().filter(|spec| !spec.behaviours.are_plain()) {
        let plain = Spec::plain(spec.prefab.clone(), spec.material.clone());
        for key in BEHAVIOUR_KEYS.split(' ') {
            let value = catalog.value_of(spec, key);
            if value != catalog.value_of(&plain, key) {
                lines.add(&format!("{key}={value}"));
            }
        }
    }
    for (.., tileset) in level.used_tilesets(catalog) {
        let masks: Vec<_> = (0..tileset.count()).map(|index| tileset.mask(index)).collect();
        let (size, material) = (tileset.size, &tileset.material);
        lines.add(&format!("{size} {} {} {}", material.friction, material.restitution, masks.to_value()));
    }
    lines.finish()
}
