use egui::Key;
use lucide_icons::Icon;

use super::Chord;
use super::keys::{ctrl, ctrl_shift, key, shift};

/// When a command can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// The editor is not playing.
    NoGame,
    /// A level is on the canvas, and not being played.
    Editing,
    /// While editing, at least this many objects are selected.
    Selected(usize),
    OneSelected,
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

pub struct Info {
    pub name: &'static str,
    pub icon: Icon,
    pub need: Need,
    pub keys: &'static [Chord],
    pub help: &'static str,
}

macro_rules! commands {
    ($($variant:ident $name:literal $icon:ident $need:ident $(($count:literal))? [$($chord:ident $key:ident),*] $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($variant,)*
        }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn info(self) -> Info {
                match self {
                    $(Self::$variant => Info {
                        name: $name,
                        icon: Icon::$icon,
                        need: Need::$need $(($count))?,
                        keys: const { &[$($chord(Key::$key)),*] },
                        help: $help,
                    },)*
                }
            }
        }
    };
}

commands! {
    New "New level" Plus NoGame [ctrl N] "Start an empty slingshot level in a new tab";
    NewHockey "New air hockey level" CircleDot NoGame [] "Start from a table with goals, pushers and a puck";
    NewChase "New chase level" Bug NoGame [] "Start from a garden with a bug, food and nests";
    NewRunner "New runner level" Footprints NoGame [] "Start from a course with a start and a finish";
    Open "Open…" FolderOpen NoGame [ctrl O] "Open a level, import Science Birds XML, or play a replay";
    OpenPath "Open by path…" TextCursorInput NoGame [] "Type the path of a level or a project folder";
    Restore "Restore unsaved work" LifeBuoy NoGame [] "Open what was unsaved when Topple last ended without warning";
    Levels "Levels" LayoutGrid NoGame [ctrl L] "See the project's levels and set their order";
    Save "Save" Save Nothing [ctrl S] "Write the level to its file";
    SaveAs "Save as…" SaveAll Nothing [ctrl_shift S] "Write the level to another file";
    ExportXml "Export for Science Birds…" Bird Editing [] "Write the level as XML, and list what that cannot hold";
    ExportJson "Export as JSON…" Braces Editing [] "Write the level fully resolved, for any engine";
    ExportPicture "Export a picture…" Image Editing [] "Write the player's view as a PNG";
    ExportProject "Export project…" FolderOutput NoGame [] "Write every level as JSON, with thumbnails and sprites";
    Close "Close level" X NoGame [ctrl W] "Close this tab";
    NextTab "Next tab" ArrowRightToLine NoGame [ctrl PageDown] "Go to the next open level";
    Quit "Quit" Power Nothing [ctrl Q] "Close the editor";

    Undo "Undo" Undo2 Undoable [ctrl Z] "Take back the last change";
    Redo "Redo" Redo2 Redoable [ctrl_shift Z, ctrl Y] "Make the undone change again";
    Cut "Cut" Scissors Selected(1) [ctrl X] "Move the selection to the clipboard, as level text";
    Copy "Copy" Copy Selected(1) [ctrl C] "Put the selection on the clipboard, as level text";
    Paste "Paste" ClipboardPaste Editing [ctrl V] "Add the clipboard's objects at the pointer";
    PasteInPlace "Paste in place" ClipboardCheck Editing [ctrl_shift V] "Add the clipboard's objects where they were";
    Duplicate "Duplicate" CopyPlus Selected(1) [ctrl D] "Add a copy beside the selection";
    Delete "Delete" Trash2 Selected(1) [key Delete, key Backspace] "Remove the selection";
    SelectAll "Select all" SquareDashed Editing [ctrl A] "Select every object that is not locked or hidden";
    Cancel "Deselect" CircleOff Editing [key Escape] "Give up a drag, stop placing, or clear the selection";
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
    MakePrefab "Make prefab…" PackagePlus OneSelected [] "Add the selected object to the palette as it is now";
    EditPrefab "Edit prefab" Package Selected(1) [] "Change the selected object's prefab, and all its instances";
    EditMaterial "Edit material" Palette Selected(1) [] "Change the selected object's material everywhere";
    SaveStructure "Save as structure…" Castle Selected(1) [] "Add the selection to the palette, to place as a group";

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

    ZoomIn "Zoom in" Plus Editing [ctrl Equals, ctrl Plus] "Look closer";
    ZoomOut "Zoom out" Minus Editing [ctrl Minus] "See more";
    ActualSize "Actual size" Search Editing [ctrl Num0] "Zoom to 100%";
    Frame "Frame" Maximize Editing [key F] "Fit the selection, or else the level, in the canvas";
    SnapToFaces "Snap to faces" Magnet Editing [] "Rest flush against neighbours and the ground";
    SnapToGuides "Snap to edges, centres and gaps" Ruler Editing [] "Line up with neighbours, and match their gaps";
    Grid "Grid" Grid3x3 Editing [key G] "Show the 10 px grid and snap to it";
    DebugView "Debug view" Bug Nothing [key F1] "Show the shapes and the sleep that the physics sees";
    DebugShapes "Shapes" Shapes Nothing [] "In the debug view, the colliders";
    DebugSleep "Sleep state" Moon Nothing [] "In the debug view, sleeping bodies in blue and with a z";
    DebugContacts "Contacts and normals" Crosshair Nothing [] "In the debug view, where bodies press on each other";
    DebugVelocities "Velocities" MoveUpRight Nothing [] "In the debug view, an arrow to where each body will be in 0.15 s";
    DebugCentres "Centres of mass" Crosshair Nothing [] "In the debug view, a cross on each dynamic body";
    DebugBoxes "Bounding boxes" Scan Nothing [] "In the debug view, the upright box around each body";
    DebugJoints "Joints" Link Nothing [] "In the debug view, each joint's anchors";
    DebugSensors "Sensors" Radar Nothing [] "In the debug view, the areas that do not collide";
    DebugArt "Over the art" Image Nothing [] "Keep the dimmed art under the debug view";
    Load "Load" Weight Nothing [key F3] "Colour each block by the force that it carries";
    Fan "Shot fan" Radar Nothing [] "While editing, draw the heat map of first shots at the slingshot";
    Untouched "Untouched objects" CircleOff Nothing [] "While editing, darken the objects that no first shot disturbs";
    Trail "Last shot's trail" Ellipsis Nothing [] "Dot the path of the last bird";
    SidePanels "Side panels" PanelsTopLeft NoGame [ctrl B] "Show the palette and the inspector";
    Problems "Problems" TriangleAlert Editing [ctrl Num1] "List what is wrong with the level";
    Shots "Shots" Target Editing [ctrl Num2] "See the heat map of first shots, the solution and the difficulty";
    Text "Level text" FileText Editing [ctrl Num3] "See the file as it would be saved";
    History "History" History Editing [ctrl Num4] "See every step, and go to any";
    LightTheme "Light theme" Sun Nothing [] "Switch between light and dark";

    Play "Play" Play Editing [key F5] "Run the level as it is now, saved or not";
    PlaySandbox "Play as sandbox" Box Editing [ctrl F5] "Run the level with no winning, to drop things on it and pull it about";
    SameShots "Same shots again" Repeat2 Canvas [key F4] "Fire the last run's shots at the level as it is now";
    Stop "Stop" Square Playing [key F5, key Escape] "Go back to editing";
    Restart "Restart" RotateCcw Playing [key R] "Start the level again";
    Continue "Continue" ArrowRight Playing [key Enter] "After a win, the next level; after a loss, the same one";

    Pause "Pause" Pause Playing [key F6] "Stop time, or let it run on";
    StepBack "Step back" StepBack Playing [key F7] "Go back 1/60 s";
    StepOn "Step" StepForward Playing [key F8] "Go on 1/60 s";
    Slower "Slower" Snail Playing [ctrl ArrowDown] "Down to 0.1×";
    Faster "Faster" Rabbit Playing [ctrl ArrowUp] "Up to 4×";
    AimUp "Aim up" ArrowUp Playing [key ArrowUp] "Turn the shot by half a degree";
    AimDown "Aim down" ArrowDown Playing [key ArrowDown] "Turn the shot back by half a degree";
    PullMore "More power" ArrowRight Playing [key ArrowRight] "Add a hundredth of the full pull";
    PullLess "Less power" ArrowLeft Playing [key ArrowLeft] "Take off a hundredth of the full pull";
    Trigger "Let go, or tap" Space Playing [key Space] "Shoot the drawn bird, or use its ability; in other games, what the status bar says";
    Fire "Fire" Send Playing [] "Shoot with exactly the angle and power shown";
    FollowBird "Follow the bird" Video Playing [] "Move the camera with a bird that flies far";
    KeepPoses "Keep these poses" Pin Playing [] "Stop, and make the level what the game is now, as one undo step";
    SaveReplay "Save replay…" Film Playing [] "Write this run to a file, for the editor and for topple sim";
    Charts "Charts" ChartLine Playing [ctrl Num1] "Plot the run over time";
    Events "Events" List Playing [ctrl Num2] "List the shots, hits and losses";

    Solve "Solve" Sparkles Editing [key F9] "Search for a win, and rate the difficulty";
    CancelSolving "Cancel the search" CircleStop Editing [] "Stop searching until the next edit";
    WatchSolution "Watch solution" Eye Editing [shift F9] "Play the solver's shots, or else the stored ones";
    StoreSolution "Store solution" BookmarkCheck Editing [] "Write the solver's win into the level, as @solution";
    StoreStars "Store stars" Star Editing [] "Write the suggested star scores into the level";
    StoreRun "Store this run" BookmarkCheck Playing [] "Stop, and write your run into the level: a win as @solution, a race as its rival";
    SolveUnasked "Solve while editing" Cpu Nothing [] "Search again after each edit, and check all levels after a prefab changes";

    Finder "Find a command…" Command Nothing [ctrl_shift P] "Search every command by name";
    Shortcuts "Shortcuts" Keyboard Nothing [key F2] "List the keys and gestures";
}
