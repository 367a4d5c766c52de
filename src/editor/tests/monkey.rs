use proptest::prelude::*;

use super::*;
use crate::document::Direction;
use crate::editor::commands::{
    Command, Commands, EditCommand, FileCommand, GameCommand, PrefabCommand, SolverCommand, ToolCommand,
};
use crate::testing::seeded;

/// Keys that end the editor or write files are left out, so that the level can be compared at the end.
fn is_harmless(command: Command) -> bool {
    use FileCommand::*;
    !matches!(
        command,
        Command::File(Quit | Close | Save | SaveAs | SaveByPath | Open | OpenPath)
            | Command::Game(GameCommand::SaveReplay)
            | Command::Solver(SolverCommand::SolveUnasked)
    )
}

fn poke(editor: &mut TestEditor, (choice, which, x, y): Poke) {
    let (at, command, keys) =
        (Pos2::new(x, y), Command::all().nth(which % Command::all().count()).unwrap(), Key::ALL);
    let other = Pos2::new((x * 7.0) % 1280.0, 44.0 + (y * 3.0) % 670.0);
    let modifiers = [Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT][which % 3];
    match choice {
        0..=2 => editor.drag(at, at, PointerButton::Primary),
        3 | 4 => editor.drag(at, other, PointerButton::Primary),
        5 => editor.drag(at, at, PointerButton::Secondary),
        6 => editor.enter(["0", "-1e9", "1/0", "none", "é", "99999999", "0.0001"][which % 7]),
        7 => editor.key(Key::Escape),
        8 => editor.event(Event::Zoom([0.02, 30.0][which % 2])),
        9 | 10 => editor.chord(modifiers, keys[which / 3 % keys.len()]),
        20 => edit_a_definition(editor, which),
        21 => change_a_file(editor, which),
        _ if is_harmless(command) => send(editor, command),
        _ => editor,
    };
}

type Poke = (u8, usize, f32, f32);

const PREFAB_FILE: &str = "prefabs/own.ron";
const PREFABS: &str = "// Ours.\r\n(prefabs: { \"crate\": (extends: \"wood-box\") })\r\n";

/// Opens the banner on the level's first prefab or material, and changes a value. Later pokes land on it.
fn edit_a_definition(editor: &mut TestEditor, which: usize) -> &mut TestEditor {
    editor.key(Key::Escape).key(Key::Escape);
    send(editor, EditCommand::SelectAll.into());
    let tab = editor.app_mut().workspace.tab_mut();
    tab.document.select(tab.document.selection().first().copied());
    send(editor, [PrefabCommand::EditPrefab, PrefabCommand::EditMaterial][which % 2].into());
    let workspace = &mut editor.app_mut().workspace;
    if let Some(subject) = workspace.tab().subject.clone() {
        let friction = crate::runtime::syntax::Value::Number(which as f64 / 1000.0);
        workspace.change_prefabs(|prefabs, project| {
            prefabs.set_field(project, &subject, "friction", Some(friction))
        });
        workspace.end_gestures();
    }
    editor.frames(1)
}

/// What another program might do.
fn change_a_file(editor: &mut TestEditor, which: usize) -> &mut TestEditor {
    let (file, text) = match which % 2 {
        0 => ("levels/a.txt", format!("pig {which} 618 0\n")),
        _ => (PREFAB_FILE, PREFABS.replace("crate", &format!("box{which}"))),
    };
    let (path, aside) = (editor.path(file), editor.beside_project("aside"));
    match which / 2 % 4 {
        0 => write(&path, &text),
        1 => write(&path, "<<<<<<< HEAD\n("),
        2 => Storage::disk().remove(&path).unwrap(),
        _ => {
            write(&aside.join(path.file_name().unwrap()), &text);
            if path.parent().unwrap().exists() {
                std::fs::remove_dir_all(path.parent().unwrap()).unwrap();
            }
            std::fs::rename(&aside, path.parent().unwrap()).unwrap();
        }
    }
    editor.frames(2)
}

fn send(editor: &mut TestEditor, command: Command) -> &mut TestEditor {
    let context = editor.harness.ctx.clone();
    let mut queue = Commands::new(editor.app().command_state());
    queue.send(command);
    editor.app_mut().run_all(&context, queue);
    editor.frames(2)
}

/// Undoing everything must bring back `text` and the prefabs, however the editor was left.
fn survives(text: &str, pokes: Vec<Poke>) -> Result<(), TestCaseError> {
    let mut editor = TestEditor::with_files(&[("levels/a.txt", text), (PREFAB_FILE, PREFABS)]);
    let first = editor.tab().id;
    for (index, action) in pokes.into_iter().enumerate() {
        // Left alone, it would soon spend all its time in one mode, or in a new tab.
        if index % 40 == 0 {
            editor.key(Key::Escape).key(Key::Escape);
            let app = editor.app_mut();
            app.stop_playing();
            app.workspace.activate(first);
            let mode = [
                EditCommand::SelectAll.into(),
                GameCommand::Play.into(),
                ToolCommand::TileBrush.into(),
                FileCommand::Levels.into(),
                ToolCommand::Hinge.into(),
                GameCommand::PlaySandbox.into(),
                ToolCommand::DrawSpline.into(),
            ];
            send(&mut editor, mode[index / 40 % mode.len()]);
        }
        poke(&mut editor, action);
    }
    let workspace = &mut editor.app_mut().workspace;
    workspace.activate(first);
    workspace.follow_changes();
    let steps = [
        workspace.tab().document.history().length(),
        workspace.project().prefab_editor.history.steps().length(),
    ];
    prop_assert!(steps.iter().all(|count| *count > 0));
    for _ in 0..steps.iter().sum() {
        workspace.step(Direction::Undo);
    }
    let mut prefab_files = workspace.project().project.definition_paths();
    // An export stores an id, which no undo takes away.
    let game = std::fs::read_to_string(prefab_files.pop().unwrap()).unwrap_or_default();
    prop_assert!(game.lines().all(|line| line.contains("id") || !line.contains(':')), "{}", game);
    prop_assert_eq!([editor.text(), editor.stored(PREFAB_FILE)], [text, PREFABS]);
    prop_assert_eq!(prefab_files.len(), 1);
    Ok(())
}

fn pokes() -> impl Strategy<Value = Vec<Poke>> {
    prop::collection::vec((0..22_u8, 0..1000_usize, 0.0..1280_f32, 44.0..720_f32), 560)
}

macro_rules! monkeys {
    ($($name:ident $level:literal,)*) => {
        proptest! {
            #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(1) })]
            $(
                #[test]
                fn $name(mut pokes in pokes()) {
                    // The seed is shared, so each level starts at another place in the pokes.
                    pokes.rotate_left($level.len() * 13 % 560);
                    survives(include_str!(concat!("../../../", $level)), pokes)?;
                }
            )*
        }
    };
}

monkeys! {
    random_input_in_a_slingshot_level "levels/level1.txt",
    random_input_in_a_sandbox "levels/samples/6-joints.txt",
    random_input_in_air_hockey "levels/hockey/blockade.txt",
    random_input_in_a_chase "levels/chase/berry-patch.txt",
    random_input_in_a_runner "levels/runner/castle-walls.txt",
}
