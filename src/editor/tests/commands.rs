use egui::{MouseWheelSource, MouseWheelUnit, OutputCommand, TouchPhase};

use super::*;
use crate::editor::commands::{Command, MENUS, MenuItem};

#[test]
fn no_two_commands_share_a_key_and_each_is_in_a_menu() {
    let in_menus: Vec<_> = MENUS.iter().flat_map(|(_, items)| MenuItem::commands(items)).collect();
    let ids: std::collections::BTreeSet<_> = Command::all().map(|command| command.info().id).collect();
    assert_eq!(ids.len(), Command::all().count());
    for command in Command::all() {
        assert!(in_menus.contains(&command), "{command:?}");
        assert_eq!(command.clash(&Default::default()), None, "{command:?}");
    }
}

#[test]
fn each_editing_key_does_what_designers_expect() {
    const START: &str = "wood-box 400 300 10\npig 420 300 0 locked=true\n";
    let (none, shift) = (Modifiers::NONE, Modifiers::SHIFT);
    let mut editor = TestEditor::with(START);
    for (modifiers, key, expected) in [
        (none, Key::ArrowLeft, "wood-box 399 300 10\n"),
        (shift, Key::ArrowDown, "wood-box 400 310 10\n"),
        (none, Key::Z, "wood-box 400 300 100\n"),
        (shift, Key::Z, "wood-box 400 300 -80\n"),
        (none, Key::X, "wood-box 400 300 -10\n"),
        (none, Key::Y, "wood-box 400 300 -10\n"),
        (none, Key::PageUp, "wood-box 400 300 10 z=1\n"),
        (none, Key::Home, "wood-box 400 300 10 z=1\n"),
        (none, Key::Delete, "pig"),
        (none, Key::Backspace, "pig"),
        (CTRL, Key::D, &format!("{START}wood-box 457.92 300 10\n")),
    ] {
        editor.chord(CTRL, Key::A).chord(modifiers, key);
        assert!(editor.text().starts_with(expected), "{key:?}: {}", editor.text());
        assert_eq!(editor.chord(CTRL, Key::Z).text(), START);
    }
    for (modifiers, key) in [(CTRL, Key::Y), (CTRL_SHIFT, Key::Z)] {
        assert_eq!(editor.chord(modifiers, key).document().placement().count(), 3);
        editor.chord(CTRL, Key::Z);
    }
    assert!(editor.key(Key::Escape).document().selection().is_empty());
    assert!(editor.key(Key::G).app().preferences.snap.grid);
}

#[test]
fn keys_group_ungroup_and_send_back() {
    const TWO: &str = "wood-box 400 300 0\npig 420 300 0\n";
    let mut editor = TestEditor::with(TWO);
    assert_eq!(editor.chord(CTRL, Key::A).chord(CTRL, Key::G).text().matches("group=group").count(), 2);
    assert_eq!(editor.chord(CTRL_SHIFT, Key::G).text(), TWO);
    for key in [Key::PageDown, Key::End] {
        assert!(editor.key(Key::Escape).click_at(432.0, 300.0).key(key).text().ends_with("z=-1\n"));
        editor.chord(CTRL, Key::Z);
    }
}

#[test]
fn objects_travel_through_the_clipboard_as_level_text() {
    let mut editor = TestEditor::with("wood-box 400 300 0 health=2\n");
    editor.chord(CTRL, Key::A).harness.event(Event::Cut);
    editor.frames(1);
    let [OutputCommand::CopyText(text)] = &editor.harness.output().platform_output.commands.clone()[..]
    else {
        panic!()
    };
    assert_eq!((text.as_str(), editor.text().as_str()), ("wood-box 400 300 0 health=2\n", ""));
    editor.move_to(700.0, 200.0).event(Event::Paste(text.clone()));
    // The clipboard answers in the frame after it is asked.
    let key =
        Event::Key { key: Key::V, physical_key: None, pressed: true, repeat: false, modifiers: CTRL_SHIFT };
    editor.harness.event(key);
    editor.event(Event::Paste("pig;1,5;2".into()));
    assert_eq!(editor.text(), "wood-box 700 200 0 health=2\npig 1.5 2 0\n");
    assert!(editor.event(Event::Paste("Dear diary".into())).notice().contains("no objects"));
}

#[test]
fn scrolling_and_dragging_pan_and_pinching_zooms_about_the_pointer() {
    let mut editor = TestEditor::with(HUT);
    let wheel = |modifiers| Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, 4.0),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Wheel,
        modifiers,
    };
    let (start, at) = (editor.viewport().camera, editor.screen(900.0, 300.0));
    editor.event(Event::PointerMoved(at)).event(Event::Zoom(2.0)).event(wheel(CTRL)).frames(30);
    assert!(editor.viewport().camera.zoom > 2.0 * start.zoom);
    assert!(editor.screen(900.0, 300.0).distance(at) < 0.01);

    editor.chord(CTRL, Key::Num0).event(wheel(Modifiers::NONE)).frames(30);
    editor.drag(at, at + vec2(40.0, 0.0), PointerButton::Middle);
    let before_space = editor.screen(900.0, 300.0);
    editor.harness.key_down(Key::Space);
    editor.drag(at, at + vec2(0.0, 50.0), PointerButton::Primary);
    assert!((editor.viewport().camera.zoom - 1.0).abs() < 1e-9 && !editor.document().is_modified());
    assert!(editor.screen(900.0, 300.0).distance(before_space + vec2(0.0, 50.0)) < 0.01);
    assert_eq!(editor.key(Key::F).viewport().camera, start);
    assert_eq!(editor.chord(CTRL, Key::A).key(Key::F).viewport().camera.centre, point(960.0, 533.0));
}

#[test]
fn the_context_menu_repeats_with_a_live_preview() {
    let mut editor = TestEditor::with("wood-box 400 615 0\n");
    let at = editor.screen(400.0, 615.0);
    editor.button(at, PointerButton::Secondary, true).button(at, PointerButton::Secondary, false);
    editor.click("Repeat…").click("Pyramid");
    assert_eq!(editor.document().placement().count(), 6);
    assert_eq!(editor.key(Key::Escape).document().placement().count(), 1);
    editor.command("repeat").fill("Count", "5");
    assert_eq!((editor.document().placement().count(), editor.document().history().length()), (5, 1));
}

#[test]
fn the_escape_that_closes_a_menu_leaves_the_selection() {
    let mut editor = TestEditor::with(HUT);
    editor.chord(CTRL, Key::A).click("Arrange").key(Key::Escape);
    assert!(!editor.shows("Settle") && editor.document().selection().len() == 6);
}

#[test]
fn an_idle_editor_asks_for_no_repaint() {
    let mut editor = TestEditor::with(HUT);
    editor.click_at(960.0, 530.0).event(Event::PointerGone).wait_for_verdicts();
    editor.wait_until(|editor| !editor.harness.ctx.has_requested_repaint());
    assert!(!editor.frames(5).harness.ctx.has_requested_repaint());
}

#[test]
fn a_mac_is_told_of_its_own_keys_and_of_none_that_the_system_takes() {
    let mut editor = TestEditor::with("");
    assert!(editor.shows("Ctrl+scroll"));
    editor.harness.ctx.set_os(egui::os::OperatingSystem::Mac);
    assert!(editor.frames(3).shows("Cmd+scroll") && !editor.shows("Ctrl"));
    let taken =
        ["Cmd+F5", "Cmd+H", "Cmd+M", "Cmd+Tab", "Cmd+Space", "Cmd+Shift+3", "Cmd+Shift+4", "Cmd+Shift+5"];
    for info in Command::all().map(Command::info) {
        assert!(!taken.contains(&&*info.first_key(&editor.harness.ctx)), "{}", info.name);
    }
}
