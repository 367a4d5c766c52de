//! The joints of the selected objects.

use egui::Ui;

use super::apply;
use super::ranges::{with_ranges, words_of};
use crate::document::Document;
use crate::editor::widgets::{Form, Row, choice_ui, labelled_row, value_column};
use crate::project::Project;
use crate::runtime::level::{Joint, JointKind, Owner, StatementId};
use crate::runtime::syntax::{Choice, Kind, counted};
use crate::ui::fold;

/// More joints than this, as in a chain, are edited together by kind.
const MAX_SHOWN_APART: usize = 3;

pub fn show(ui: &mut Ui, document: &mut Document, project: &Project) {
    let joints: Vec<_> = document.selected_joints().map(|(id, joint)| (id, joint.clone())).collect();
    let (mut groups, are_apart) = (Vec::<Vec<(StatementId, Joint)>>::new(), joints.len() <= MAX_SHOWN_APART);
    for entry in joints {
        match groups.iter_mut().find(|group| !are_apart && group[0].1.kind == entry.1.kind) {
            Some(group) => group.push(entry),
            None => groups.push(vec![entry]),
        }
    }
    for (index, group) in groups.iter().enumerate() {
        let title = if groups.len() == 1 { "Joint".to_owned() } else { format!("Joint {}", index + 1) };
        let summary = match &**group {
            [(_, joint)] => format!("{} to {}", joint.ends[0], joint.ends[1]),
            _ => counted(group.len(), group[0].1.kind.name()),
        };
        ui.push_id(group[0].0, |ui| {
            fold(ui, &title, &summary, true, |ui| group_ui(ui, group, document, project))
        });
    }
}

fn group_ui(ui: &mut Ui, joints: &[(StatementId, Joint)], document: &mut Document, project: &Project) {
    let (kind, Kind::Choice(kinds)) = (joints[0].1.kind, JointKind::KIND) else { return };
    labelled_row(ui, "Kind", "How it holds its ends", |ui, _| {
        let chosen = value_column(ui, |ui| choice_ui(ui, "Joint kind", Some(kind.name()), kinds.into()));
        if let Some(chosen) = chosen.and_then(JointKind::named).filter(|chosen| *chosen != kind) {
            document.edit("Change the joint", |document| {
                for (id, _) in joints {
                    document.set_joint_kind(*id, chosen);
                }
            });
        }
    });
    let owner = (joints.len() == 1).then(|| Owner::Joints(vec![joints[0].0]));
    let has_motor = joints.iter().any(|(_, joint)| joint.options().motor.is_some());
    let is_shown = |key: &str| match key {
        "motor_force" | "stopped" => has_motor,
        // An id names one joint only.
        "id" => joints.len() == 1,
        _ => true,
    };
    for field in kind.fields().iter().filter(|field| is_shown(field.key)) {
        let values = joints.iter().map(|(_, joint)| (field.get)(&joint.options())).collect();
        let is_overridden = joints.iter().any(|(_, joint)| joint.properties.get(field.key).is_some());
        let row = Row { label: field.label, help: field.help, kind: field.kind, values, is_overridden };
        let change = with_ranges(ui, document, owner.as_ref(), &words_of(field.key, field.kind), |ui| {
            Form(project).row(ui, &row)
        });
        apply(document, field.label, change, |document, patch| {
            let set = |document: &mut Document| {
                for (id, _) in joints {
                    let old = document.joint(*id).map(|joint| (field.get)(&joint.options()));
                    let new = patch.zip(old).map(|(patch, old)| patch.applied_to(&old));
                    document.set_joint_option(*id, field.key, new);
                }
            };
            if ["id", "tags"].contains(&field.key) { document.following_names(set) } else { set(document) }
        });
    }
    if ui.small_button(if joints.len() == 1 { "Delete the joint" } else { "Delete these joints" }).clicked() {
        document.edit("Delete joint", |document| document.delete(joints.iter().map(|(id, _)| *id)));
    }
}
