//! The editor's commands, in groups that each have a handler.

use crate::player::{OptionCommand, PlayerCommand};
use crate::ui::keys::Keymap;
use crate::ui::{CommandInfo, OverlayCommand, commands};

/// When a command can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precondition {
    Nothing,
    /// The editor is not playing.
    NoGame,
    /// A level is on the canvas, and not being played.
    Editing,
    /// While editing, at least this many objects are selected.
    Selected(usize),
    OneSelected,
    /// Selected objects or tiles.
    Content,
    /// A selection, or the tile on the brush.
    Flippable,
    /// An outline or a path has some points.
    Drawing,
    Undoable,
    Redoable,
    Playing,
    /// A level is on the canvas, played or not.
    Canvas,
}

/// Groups whose rows are `VARIANT NAME ICON NEED [KEYS] HELP`.
macro_rules! editor_commands {
    ($($group:ident { $($variant:ident $name:literal $icon:ident $need:ident $(($count:literal))? [$($keys:tt)*] $help:literal;)* })*) => {$(
        commands! { $group { $($variant $name $icon [$($keys)*] $help;)* } }

        impl $group {
            fn need(self) -> Precondition {
                match self { $(Self::$variant => Precondition::$need $(($count))?,)* }
            }
        }
    )*};
}

macro_rules! groups {
    ($($variant:ident($group:ident)),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($variant($group),)* }

        impl Command {
            pub fn all() -> impl Iterator<Item = Self> {
                std::iter::empty()$(.chain($group::ALL.iter().copied().map(Self::$variant)))*
            }

            pub fn info(self) -> CommandInfo {
                match self { $(Self::$variant(command) => command.info(),)* }
            }

            pub fn need(self) -> Precondition {
                match self { $(Self::$variant(command) => command.need(),)* }
            }
        }

        $(impl From<$group> for Command {
            fn from(command: $group) -> Self {
                Self::$variant(command)
            }
        })*
    };
}

groups! {
    File(FileCommand), Edit(EditCommand), Tool(ToolCommand), Prefab(PrefabCommand), Rule(RuleCommand), Vary(RangeCommand), Arrange(ArrangeCommand),
    View(ViewCommand), Overlay(OverlayCommand), Game(GameCommand), Player(PlayerCommand), Setting(OptionCommand),
    Solver(SolverCommand)
}

impl Command {
    /// A browser has no folders to choose from, and a desktop no address.
    pub fn is_offered(self, is_in_browser: bool) -> bool {
        use FileCommand::*;
        match self {
            Self::File(Projects | DownloadProject | CopyLink) => is_in_browser,
            Self::File(NewProject | OpenProject | OpenPath | Restore | SaveAs | SaveByPath | Quit) => {
                !is_in_browser
            }
            _ => true,
        }
    }

    /// Whether the two are never available at once, so that they may share a key.
    fn is_apart_from(self, other: Self) -> bool {
        let is_for_play = |command: Self| match command.need() {
            Precondition::Nothing | Precondition::Canvas => None,
            need => Some(need == Precondition::Playing),
        };
        self == other || is_for_play(self).zip(is_for_play(other)).is_some_and(|(a, b)| a != b)
    }

    /// Another command that one of its keys would run too.
    pub fn clash(self, keymap: &Keymap) -> Option<Self> {
        let own = keymap.keys_of(self.info());
        Self::all().find(|other| {
            !self.is_apart_from(*other) && keymap.keys_of(other.info()).iter().any(|key| own.contains(key))
        })
    }

    /// `text` with the key in force for each command whose id it has in braces, or else that command's name.
    pub fn fill_in_keys(context: &egui::Context, text: &str) -> String {
        let mut filled = crate::ui::keys::with_own_keys(context, text);
        for info in Self::all().map(Self::info).filter(|info| text.contains(info.id)) {
            let key = info.first_key(context);
            let shown = if key.is_empty() { format!("“{}”", info.name) } else { key };
            filled = filled.replace(&format!("{{{}}}", info.id), &shown);
        }
        filled
    }
}

impl OverlayCommand {
    fn need(self) -> Precondition {
        Precondition::Nothing
    }
}

impl OptionCommand {
    fn need(self) -> Precondition {
        Precondition::Playing
    }
}

impl PlayerCommand {
    fn need(self) -> Precondition {
        if self == Self::SameShots { Precondition::Canvas } else { Precondition::Playing }
    }
}

editor_commands! {
    FileCommand {
        New "New level" Plus NoGame [ctrl N] "Start an empty slingshot level in a new tab";
        NewShoot "New shooting puzzle" Target NoGame [] "Start from a slingshot, and something to knock into a basket";
        NewPlace "New placing puzzle" Hand NoGame [] "Start from a ball, a basket and a piece in the tray";
        NewTap "New tapping puzzle" Pointer NoGame [] "Start from an idol on blocks that a tap removes";
        NewCut "New cutting puzzle" Scissors NoGame [] "Start from a sweet on ropes, and a frog to feed";
        NewLike "New level like this one" CopyPlus NoGame [] "Start from this level's settings and rules, with one of each thing that they name";
        NewHockey "New air hockey level" CircleDot NoGame [] "Start from a table with goals, pushers and a puck";
        NewChase "New chase level" Bug NoGame [] "Start from a garden with a bug, food and nests";
        NewRunner "New runner level" Footprints NoGame [] "Start from a course with a start and a finish";
        Open "Open…" FolderOpen NoGame [ctrl O] "Open a level, import a Tiled map or Science Birds XML, or play a replay";
        NewProject "New project…" FolderPlus NoGame [] "Make a folder for a game of your own, with its first level";
        OpenProject "Open project…" Folder NoGame [ctrl_shift O] "Open a project's folder";
        Projects "Your projects" House NoGame [] "In a browser: open, start, copy, download or delete a project";
        DownloadProject "Download project" Download Nothing [] "In a browser: save the project's folder as a zip";
        CopyLink "Copy link" Link2 Canvas [] "In a browser: copy a link that plays this level, and lets anyone remix it";
        ImportPictures "Import pictures…" ImagePlus NoGame [ctrl I] "Make pieces, backdrops, tilesets and the game's look of your own art and fonts";
        OpenPath "Open by path…" TextCursorInput NoGame [] "Type the path of a level or a project folder";
        Restore "Restore unsaved work" LifeBuoy NoGame [] "Open what was unsaved when Topple last ended without warning";
        Levels "Levels" LayoutGrid NoGame [ctrl L] "See the project's levels and set their order";
        Look "The game's look" Palette NoGame [] "Set its logo, title picture, font, colours, credits, icon and launcher";
        Save "Save" Save Nothing [ctrl S] "Write the level to its file";
        SaveAs "Save as…" SaveAll Nothing [ctrl_shift S] "Write the level to another file";
        SaveByPath "Save by path…" TextCursorInput Nothing [] "Type the path to save the level to";
        ImportResults "Import play-test results…" Inbox NoGame [] "Keep the files that testers sent, and see their attempts";
        ExportWeb "Export for the web…" Globe NoGame [ctrl E] "Write the whole game as one file that plays in any browser";
        ExportXml "Export for Science Birds…" Bird Editing [] "Write the level as XML, and list what that cannot hold";
        ExportJson "Export as JSON…" Braces Editing [] "Write the level fully resolved, for any engine";
        ExportPicture "Export a picture…" Image Editing [] "Write the player's view as a PNG";
        ExportProject "Export project…" FolderOutput NoGame [] "Write every level as JSON, with thumbnails and sprites";
        Close "Close level" X NoGame [ctrl W] "Close this tab";
        NextTab "Next tab" ArrowRightToLine NoGame [ctrl PageDown] "Go to the next open level";
        Quit "Quit" Power Nothing [ctrl Q] "Close the editor";
    }

    EditCommand {
        Undo "Undo" Undo2 Undoable [ctrl Z] "Take back the last change to the level or to its project";
        Redo "Redo" Redo2 Redoable [ctrl_shift Z, ctrl Y] "Make the undone change again";
        Cut "Cut" Scissors Content [ctrl X] "Move the selection to the clipboard, as level text";
        Copy "Copy" Copy Content [ctrl C] "Put the selection on the clipboard, as level text";
        Paste "Paste" ClipboardPaste Editing [ctrl V] "Add the clipboard's objects at the pointer";
        PasteInPlace "Paste in place" ClipboardCheck Editing [ctrl_shift V] "Add the clipboard's objects where they were";
        Duplicate "Duplicate" CopyPlus Selected(1) [ctrl D] "Add a copy beside the selection";
        Delete "Delete" Trash2 Content [key Delete, key Backspace] "Remove the selection";
        SelectAll "Select all" SquareDashed Editing [ctrl A] "Select every object that is not locked or hidden";
        Cancel "Deselect" CircleOff Editing [key Escape] "Give up a drag, stop placing, or clear the selection";
    }

    ToolCommand {
        SelectTool "Select tool" MousePointer2 Editing [key V] "Select, move, turn and resize";
        DrawPolygon "Draw a polygon" Pentagon Editing [key P] "Click its corners, to make ground or a block";
        DrawSpline "Draw a spline" Spline Editing [shift P] "Click points on a smooth curve, to make ground or a block";
        DrawPath "Draw a path" Route OneSelected [] "Click where the selected object is to travel";
        FinishDrawing "Finish drawing" Check Drawing [key Enter] "Make what has been drawn";
        Hinge "Hinge" CircleDot Editing [key J] "Let an object turn about a point";
        Weld "Weld" Paperclip Editing [] "Hold two objects as one";
        Rope "Rope" Cable Editing [] "Keep two points from going further apart";
        Spring "Spring" Activity Editing [] "Pull and push two points towards a distance";
        Slider "Slider" MoveHorizontal Editing [] "Let an object move along one line";
        Chain "Chain" Link Editing [key C] "Lay links from one spot to another";
        Bridge "Rope bridge" Fence Editing [shift C] "Lay planks that hang between two spots";
        TileBrush "Paint tiles" Paintbrush Editing [key B] "Paint blocky terrain from the level's tileset";
        TileRectangle "Rectangle of tiles" RectangleHorizontal Editing [shift B] "Drag a block of tiles";
        TileFill "Fill with tiles" PaintBucket Editing [key K] "Replace the tiles that are joined and alike, or fill a gap";
        TileEraser "Erase tiles" Eraser Editing [key E] "Take tiles away; with Shift, a rectangle";
        TileSelect "Select tiles" SquareDashed Editing [key S] "Drag around tiles, to move or copy them or to paint with them";
    }

    PrefabCommand {
        MakePrefab "Make prefab…" PackagePlus OneSelected [] "Add the selected object to the palette as it is now";
        ApplyToPrefab "Apply to prefab" PackageCheck OneSelected [] "Give the prefab what this object overrides, and so all its instances";
        NewMaterial "New material…" SwatchBook Editing [] "Make a material that starts as the one in use, and use it";
        EditPrefab "Edit prefab" Package Selected(1) [] "Change the selected object's prefab, and all its instances";
        EditMaterial "Edit material" Palette Selected(1) [] "Change the selected object's material everywhere";
        SaveStructure "Save as structure…" Castle Selected(1) [] "Add the selection to the palette, to place as a group";
    }

    RuleCommand {
        MustGetTo "Must get to…" Flag Selected(1) [] "Click where the selection must be for a win";
        MustSurvive "Must survive" Shield Selected(1) [] "The level is lost if any of the selection is gone";
        MustBeDestroyed "Must be destroyed" Bomb Selected(1) [] "A win needs all of the selection gone";
        AddSwitch "Switches…" Zap OneSelected [] "Click the object or the joint that this one starts or destroys";
        InTray "In the tray" Hand Selected(1) [] "The player places it";
        Tappable "Can be tapped" Pointer Selected(1) [] "The player's tap removes it";
        Cuttable "Can be cut" Scissors Selected(1) [] "The player can cut its joints";
    }
    RangeCommand {
        VaryX "Let this vary left and right" MoveHorizontal Selected(1) [] "Give the selection's x a range, whose ends you can drag";
        VaryY "Let this vary up and down" MoveVertical Selected(1) [] "Give the selection's y a range, whose ends you can drag";
        VaryRotation "Let its rotation vary" RotateCwSquare Selected(1) [] "Give the selection's rotation a range, whose ends you can drag";
        VaryWidth "Let its width vary" UnfoldHorizontal Selected(1) [] "Give the width of each selected object a range, whose ends you can drag";
        VaryHeight "Let its height vary" UnfoldVertical Selected(1) [] "Give the height of each selected object a range, whose ends you can drag";
    }
    ArrangeCommand {
        Drop "Drop" ArrowDownToLine Selected(1) [key D] "Let the selection fall straight down until it touches";
        Settle "Settle" Waves Editing [shift D] "Run the physics until the level rests, and keep the poses";
        Repeat "Repeat…" Grid2x2Plus Selected(1) [ctrl R] "Copy the selection into a row, a column or a pyramid";
        TurnRight "Turn right" RotateCw Editing [key Z] "Turn by 90° clockwise";
        TurnLeft "Turn left" RotateCcw Editing [shift Z] "Turn by 90° the other way";
        FlipX "Flip sideways" FlipVertical2 Flippable [key X] "Mirror left for right";
        FlipY "Flip upside down" FlipHorizontal2 Flippable [key Y] "Mirror top for bottom";
        Group "Group" Group Selected(2) [ctrl G] "Make the selection one thing to click";
        Ungroup "Ungroup" Ungroup Selected(1) [ctrl_shift G] "Take the selected groups apart";
        Lock "Lock" Lock Selected(1) [] "Keep the canvas from selecting these objects";
        Hide "Hide" EyeOff Selected(1) [] "Hide these objects while editing; the game still has them";
        Release "Unlock and show all" LockOpen Editing [] "Unlock and show every object";
        Forward "Bring forward" ChevronUp Selected(1) [key PageUp] "Draw over the next object";
        Backward "Send backward" ChevronDown Selected(1) [key PageDown] "Draw under the next object";
        ToFront "Bring to front" ChevronsUp Selected(1) [key Home] "Draw over everything";
        ToBack "Send to back" ChevronsDown Selected(1) [key End] "Draw under everything";
        AlignLeft "Align left" AlignStartVertical Selected(2) [] "Line up the left edges";
        AlignCentres "Align centres" AlignCenterVertical Selected(2) [] "Line up the centres, one above another";
        AlignRight "Align right" AlignEndVertical Selected(2) [] "Line up the right edges";
        AlignTop "Align top" AlignStartHorizontal Selected(2) [] "Line up the top edges";
        AlignMiddles "Align middles" AlignCenterHorizontal Selected(2) [] "Line up the centres, side by side";
        AlignBottom "Align bottom" AlignEndHorizontal Selected(2) [] "Line up the bottom edges";
        SpreadAcross "Distribute across" AlignHorizontalDistributeCenter Selected(3) [] "Make the sideways gaps equal";
        SpreadDown "Distribute down" AlignVerticalDistributeCenter Selected(3) [] "Make the upright gaps equal";
        NudgeLeft "Nudge left" ArrowLeft Selected(1) [key ArrowLeft, shift ArrowLeft] "Move by 1 px; with Shift, a grid cell";
        NudgeRight "Nudge right" ArrowRight Selected(1) [key ArrowRight, shift ArrowRight] "Move by 1 px; with Shift, a grid cell";
        NudgeUp "Nudge up" ArrowUp Selected(1) [key ArrowUp, shift ArrowUp] "Move by 1 px; with Shift, a grid cell";
        NudgeDown "Nudge down" ArrowDown Selected(1) [key ArrowDown, shift ArrowDown] "Move by 1 px; with Shift, a grid cell";
    }

    ViewCommand {
        ZoomIn "Zoom in" Plus Editing [ctrl Equals, ctrl Plus] "Look closer";
        ZoomOut "Zoom out" Minus Editing [ctrl Minus] "See more";
        ActualSize "Actual size" Search Editing [ctrl Num0] "Zoom to 100%";
        Frame "Frame" Maximize Editing [key F] "Fit the selection, or else the level, in the canvas";
        SnapToFaces "Snap to faces" Magnet Editing [] "Rest flush against neighbours and the ground";
        SnapToGuides "Snap to edges, centres and gaps" Ruler Editing [] "Line up with neighbours, and match their gaps";
        Grid "Grid" Grid3x3 Editing [key G] "Show the 10 px grid and snap to it";
        SidePanels "Side panels" PanelsTopLeft NoGame [ctrl B] "Show the palette and the inspector";
        Problems "Problems" TriangleAlert Editing [ctrl Num1] "List what is wrong with the level";
        Shots "Moves" Target Editing [ctrl Num2] "See the map of which moves win, the solution and the difficulty";
        Text "Level text" FileText Editing [ctrl Num3] "See the file as it would be saved";
        History "History" History Editing [ctrl Num4] "See every step, and go to any";
        Playtests "Play-tests" Users Editing [ctrl Num5] "See what testers did in the level, and what they said";
        LightTheme "Light theme" Sun Nothing [] "Switch between light and dark";
        Finder "Find a command…" Command Nothing [ctrl_shift P] "Search every command by name";
        Shortcuts "Shortcuts" Keyboard Nothing [key F2] "List the keys and gestures, and change the keys";
        Manual "Manual" BookOpen Nothing [shift F1] "Read the manual, which needs no network";
    }

    GameCommand {
        Play "Play" Play Editing [key F5] "Run the level as it is now, saved or not";
        PlaySandbox "Play as sandbox" Box Editing [shift F5, ctrl F5] "Run the level with no winning, to drop things on it and pull it about";
        Stop "Stop" Square Playing [key F5, key Escape] "Go back to editing";
        KeepPoses "Keep these poses" Pin Playing [] "Stop, and make the level what the game is now, as one undo step";
        SaveReplay "Save replay…" Film Playing [] "Write this run to a file, for the editor and for topple sim";
        StoreRun "Store this run" BookmarkCheck Playing [] "Stop, and write your run into the level: a win as @solution, a race as its rival";
        Charts "Charts" ChartLine Playing [ctrl Num1] "Plot the run over time";
        Events "Events" List Playing [ctrl Num2] "List the shots, hits and losses";
    }

    SolverCommand {
        Solve "Solve" Sparkles Editing [key F9] "Search for a win, and rate the difficulty";
        Tune "Tune the difficulty" SlidersHorizontal Editing [ctrl F9] "Look for small changes that make the level as hard as you want it";
        MakeVariations "Make variations" Grid3x2 Editing [ctrl_shift F9] "Make levels that rise in difficulty from this one, by its ranges";
        AttemptsAgain "Testers' moves again" Repeat2 Editing [] "Try every attempt of the play-test on the level as it is now";
        Fit "Fit to these players" UserCheck NoGame [] "Give the simulated players the skill of this project's testers";
        UndoFit "Undo the fit" UserX NoGame [] "Give the simulated players the skill that they had before";
        CancelSolving "Cancel the search" CircleStop NoGame [] "Stop every analysis until the next edit";
        WatchSolution "Watch solution" Eye Editing [shift F9] "Play the solver's moves, or else the stored ones";
        StoreSolution "Store solution" BookmarkCheck Editing [] "Write the solver's win, or else your last one, into the level as @solution";
        StoreStars "Store stars" Star Editing [] "Write the suggested stars into the level";
        SolveUnasked "Solve while editing" Cpu Nothing [] "Search again after each edit, and check all levels after a prefab changes";
    }
}
