//! Input that arrives all in one frame, as it does on a slow one.

use super::*;

fn key(key: Key, modifiers: Modifiers) -> Vec<Event> {
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
        .into()
}

fn letters(text: &str) -> Vec<Event> {
    let typed = |letter: char| {
        let mut events = key(Key::from_name(&letter.to_string()).unwrap(), Modifiers::NONE);
        events.insert(1, Event::Text(letter.into()));
        events
    };
    text.chars().flat_map(typed).collect()
}

fn click(pos: Pos2) -> Vec<Event> {
    vec![
        Event::PointerMoved(pos),
        button_event(pos, PointerButton::Primary, true),
        button_event(pos, PointerButton::Primary, false),
    ]
}

impl TestEditor {
    fn in_one_frame(&mut self, events: &[Vec<Event>]) -> &mut Self {
        self.harness.input_mut().events.extend(events.concat());
        self.frames(12)
    }
}

#[test]
fn letters_are_kept_whatever_ends_the_typing() {
    let elsewhere = click(TestEditor::with("").screen(600.0, 200.0));
    for ending in [key(Key::Enter, Modifiers::NONE), key(Key::Tab, Modifiers::NONE), elsewhere] {
        let text = TestEditor::with("").click("Title").in_one_frame(&[letters("abc"), ending]).text();
        assert_eq!(text, "@level title=abc\n");
    }
    let mut editor = TestEditor::with("");
    editor.click("Title").in_one_frame(&[letters("abc"), key(Key::S, CTRL)]);
    assert_eq!(editor.stored("levels/a.txt"), "@level title=abc\n");
}

#[test]
fn letters_go_to_the_field_that_had_the_focus_when_they_were_typed() {
    let mut editor = TestEditor::with("wood-box 600 615 0\n");
    let field = click(editor.click_at(600.0, 615.0).node("Position X").rect().center());
    let [tab, enter] = [Key::Tab, Key::Enter].map(|name| key(name, Modifiers::NONE));
    editor.in_one_frame(&[field, letters("12"), tab, letters("34"), enter]);
    assert_eq!(editor.text(), "wood-box 12 34 0\n");
}
