use proptest::prelude::*;

use super::*;
use crate::editor::commands::Command;
use crate::testing::seeded;

/// Keys that end the editor or write files are left out, so that the level can be compared at the end.
fn is_harmless(command: Command) -> bool {
    !matches!(
        command,
        Command::Quit
            | Command::Close
            | Command::Save
            | Command::SaveAs
            | Command::SaveReplay
            | Command::Open
            | Command::OpenPath
    )
}

fn poke(editor: &mut TestEditor, (choice, which, x, y): (u8, usize, f32, f32)) {
    let (at, commands) = (Pos2::new(x, y), Command::ALL);
    let other = Pos2::new((x * 7.0) % 1280.0, 44.0 + (y * 3.0) % 670.0);
    match choice {
        0..=2 => _ = editor.drag(at, at, PointerButton::Primary),
        3 | 4 => _ = editor.drag(at, other, PointerButton::Primary),
        5 => _ = editor.drag(at, at, PointerButton::Secondary),
        6 => {
            _ = editor
                .type_text(["0", "-1e9", "1/0", "none", "é", "99999999", "0.0001"][which % 7])
                .key(Key::Enter)
        }
        7 => _ = editor.key(Key::Escape),
        8 => _ = editor.event(Event::Zoom([0.02, 30.0][which % 2])),
        _ if is_harmless(commands[which % commands.len()])
            && commands[which % commands.len()] != Command::SolveUnasked =>
        {
            let context = editor.harness.ctx.clone();
            let mut queue = crate::editor::commands::Commands::new(editor.app().situation());
            queue.send(commands[which % commands.len()]);
            editor.harness.state_mut().run_all(&context, queue);
            editor.frames(2);
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(3) })]

    #[test]
    fn random_input_never_panics_and_can_all_be_undone(
        pokes in prop::collection::vec((0..18_u8, 0..1000_usize, 0.0..1280_f32, 44.0..720_f32), 150),
    ) {
        let mut editor = TestEditor::with(HUT);
        let first = editor.app().workspace.tab().id;
        pokes.into_iter().for_each(|action| poke(&mut editor, action));
        let tab = editor.harness.state_mut().workspace.tabs.iter_mut().find(|tab| tab.id == first).unwrap();
        tab.tool.cancel(&mut tab.document);
        tab.document.go_to_step(0);
        prop_assert_eq!(tab.document.level().to_text(), HUT);
    }
}
