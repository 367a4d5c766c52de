//! Where each command stands in the menus.

use MenuItem::{Do, Gap, Overlays, Recent, Samples, Sub};

use super::ArrangeCommand::*;
use super::Command::{self, *};
use super::EditCommand::*;
use super::FileCommand::*;
use super::GameCommand::*;
use super::PrefabCommand::*;
use super::RangeCommand::*;
use super::RuleCommand::*;
use super::SolverCommand::{self, *};
use super::ToolCommand::*;
use super::ViewCommand::*;
use crate::player::OptionCommand::*;
use crate::player::PlayerCommand::*;
use crate::ui::OverlayCommand;

#[derive(Clone, Copy)]
pub enum MenuItem {
    Do(Command),
    Sub(&'static str, &'static [MenuItem]),
    Overlays,
    Recent,
    Samples,
    Gap,
}

const TURN: MenuItem = Sub(
    "Turn and flip",
    &[Do(Arrange(TurnRight)), Do(Arrange(TurnLeft)), Do(Arrange(FlipX)), Do(Arrange(FlipY))],
);
const ORDER: MenuItem =
    Sub("Order", &[Do(Arrange(ToFront)), Do(Arrange(Forward)), Do(Arrange(Backward)), Do(Arrange(ToBack))]);
const ALIGN: MenuItem = Sub(
    "Align",
    &[
        Do(Arrange(AlignLeft)),
        Do(Arrange(AlignCentres)),
        Do(Arrange(AlignRight)),
        Gap,
        Do(Arrange(AlignTop)),
        Do(Arrange(AlignMiddles)),
        Do(Arrange(AlignBottom)),
        Gap,
        Do(Arrange(SpreadAcross)),
        Do(Arrange(SpreadDown)),
    ],
);
const VARY: MenuItem = Sub(
    "Let this vary",
    &[Do(Vary(VaryX)), Do(Vary(VaryY)), Do(Vary(VaryRotation)), Do(Vary(VaryWidth)), Do(Vary(VaryHeight))],
);
const REUSE: MenuItem = Sub(
    "Prefab",
    &[
        Do(Prefab(MakePrefab)),
        Do(Prefab(SaveStructure)),
        Do(Prefab(ApplyToPrefab)),
        Do(Prefab(NewMaterial)),
        Gap,
        Do(Prefab(EditPrefab)),
        Do(Prefab(EditMaterial)),
    ],
);

#[rustfmt::skip]
pub const MENUS: &[(&str, &[MenuItem])] = &[
    ("File", &[
        Sub("New", NEW_MENU), Do(File(Open)), Do(File(OpenPath)), Recent, Samples, Do(File(Restore)),
            Gap, Do(File(NewProject)), Do(File(OpenProject)), Do(File(Projects)), Do(File(Levels)), Do(File(Look)), Gap,
        Do(File(Save)), Do(File(SaveAs)), Do(File(SaveByPath)), Do(File(DownloadProject)), Do(File(CopyLink)),
        Sub("Import", &[Do(File(ImportPictures)), Do(File(ImportResults))]),
        Sub("Export", &[Do(File(ExportWeb)), Gap, Do(File(ExportXml)), Do(File(ExportJson)), Do(File(ExportPicture)), Gap,
            Do(File(ExportProject))]), Gap,
        Do(File(NextTab)), Do(File(Close)), Do(File(Quit)),
    ]),
    ("Edit", &[
        Do(Edit(Undo)), Do(Edit(Redo)), Gap,
        Do(Edit(Cut)), Do(Edit(Copy)), Do(Edit(Paste)), Do(Edit(PasteInPlace)), Do(Edit(Duplicate)),
        Do(Edit(Delete)), Gap,
        Do(Tool(SelectTool)), Do(Edit(SelectAll)), Do(Edit(Cancel)), Gap,
        Sub("Draw", &[Do(Tool(DrawPolygon)), Do(Tool(DrawSpline)), Do(Tool(DrawPath)), Gap,
            Do(Tool(FinishDrawing))]),
        Sub("Join", &[Do(Tool(Hinge)), Do(Tool(Weld)), Do(Tool(Rope)), Do(Tool(Spring)), Do(Tool(Slider)),
            Gap, Do(Tool(Chain)), Do(Tool(Bridge))]),
        Sub("Tiles", &[Do(Tool(TileBrush)), Do(Tool(TileRectangle)), Do(Tool(TileFill)),
            Do(Tool(TileEraser)), Do(Tool(TileSelect))]),
        Sub("Goals and moves", &[Do(Rule(MustGetTo)), Do(Rule(MustSurvive)), Do(Rule(MustBeDestroyed)), Do(Rule(AddSwitch)), Gap, Do(Rule(InTray)), Do(Rule(Tappable)), Do(Rule(Cuttable))]),
        VARY, REUSE,
    ]),
    ("Arrange", &[
        Do(Arrange(Drop)), Do(Arrange(Settle)), Do(Arrange(Repeat)), Gap,
        TURN, ORDER, ALIGN, Sub("Nudge", &[Do(Arrange(NudgeLeft)), Do(Arrange(NudgeRight)),
        Do(Arrange(NudgeUp)), Do(Arrange(NudgeDown))]), Gap,
        Do(Arrange(Group)), Do(Arrange(Ungroup)), Do(Arrange(Lock)), Do(Arrange(Hide)), Do(Arrange(Release)),
    ]),
    ("View", &[
        Do(View(ZoomIn)), Do(View(ZoomOut)), Do(View(ActualSize)), Do(View(Frame)), Gap,
        Do(View(SnapToFaces)), Do(View(SnapToGuides)), Do(View(Grid)), Overlays, Gap,
        Do(View(SidePanels)), Do(View(Problems)), Do(View(Shots)), Do(View(Playtests)),  Do(View(Text)), Do(View(History)), Gap,
        Do(View(LightTheme)),
    ]),
    ("Game", &[
        Do(Game(Play)), Do(Game(PlaySandbox)), Do(Player(SameShots)), Do(Game(Stop)), Do(Player(Restart)),
        Do(Player(Continue)), Gap,
        Sub("Time", &[Do(Player(Pause)), Do(Player(StepBack)), Do(Player(StepOn)), Do(Player(Slower)),
            Do(Player(Faster))]),
        Sub("Aim", &[Do(Player(AimUp)), Do(Player(AimDown)), Do(Player(PullMore)), Do(Player(PullLess)),
            Do(Player(Trigger)), Do(Player(Fire))]),
        Sub("Place, tap and cut", &[Do(Player(ChooseNext)), Do(Player(ChoosePrevious)), Do(Player(TurnPieceLeft)),
            Do(Player(TurnPieceRight)), Do(Player(PutBack)), Do(Player(RestorePieces))]), Gap,
        Sub("Camera and sound", &[Do(Player(FollowBird)), Do(Player(Overview)), Do(Setting(Shake)), Do(Setting(Mute))]),
        Do(Game(Charts)), Do(Game(Events)), Gap,
        Do(Game(KeepPoses)), Do(Game(SaveReplay)), Gap,
        Do(Solver(MakeVariations)),
        Sub("Solver", &[
            Do(Solver(Solve)), Do(Solver(Tune)), Sub("Play-test", &[Do(Solver(AttemptsAgain)), Do(Solver(SolverCommand::Fit)), Do(Solver(UndoFit))]), Do(Solver(CancelSolving)), Do(Solver(WatchSolution)), Gap,
            Do(Solver(StoreSolution)), Do(Game(StoreRun)), Do(Solver(StoreStars)), Gap,
            Do(Solver(SolveUnasked)),
        ]),
    ]),
    ("Help", &[Do(View(Manual)), Do(View(Finder)), Do(View(Shortcuts))]),
];

#[rustfmt::skip]
pub const CONTEXT_MENU: &[MenuItem] = &[
    Do(Rule(MustGetTo)), Do(Rule(MustSurvive)), Do(Rule(MustBeDestroyed)), Do(Rule(AddSwitch)), Gap,
    Do(Rule(InTray)), Do(Rule(Tappable)), Do(Rule(Cuttable)), VARY, Gap,
    Do(Edit(Cut)), Do(Edit(Copy)), Do(Edit(Paste)), Do(Edit(Duplicate)), Do(Edit(Delete)), Gap,
    Do(Arrange(Drop)), Do(Arrange(Settle)), Do(Arrange(Repeat)), TURN, ORDER, ALIGN, Gap,
    Do(Arrange(Group)), Do(Arrange(Ungroup)), Do(Arrange(Lock)), Do(Arrange(Hide)), Gap,
    REUSE,
];

pub const NEW_MENU: &[MenuItem] = &[
    Do(File(New)),
    Do(File(NewLike)),
    Gap,
    Do(File(NewShoot)),
    Do(File(NewPlace)),
    Do(File(NewTap)),
    Do(File(NewCut)),
    Gap,
    Do(File(NewHockey)),
    Do(File(NewChase)),
    Do(File(NewRunner)),
];

pub const RUN_MENU: &[MenuItem] = &[
    Do(Player(SameShots)),
    Do(Player(FollowBird)),
    Gap,
    Do(Game(KeepPoses)),
    Do(Game(StoreRun)),
    Do(Game(SaveReplay)),
];

impl MenuItem {
    /// The commands in `items` and in their submenus, in order.
    pub fn commands(items: &[Self]) -> Vec<Command> {
        let of = |item: &Self| match *item {
            Do(command) => vec![command],
            Sub(_, items) => Self::commands(items),
            Overlays => OverlayCommand::ALL.iter().copied().map(Overlay).collect(),
            Recent | Samples | Gap => Vec::new(),
        };
        items.iter().flat_map(of).collect()
    }
}
