//! Where each command stands in the menus.

use MenuItem::{Do, Gap, Recent, Samples, Sub};

use super::Command::{self, *};

#[derive(Clone, Copy)]
pub enum MenuItem {
    Do(Command),
    Sub(&'static str, &'static [MenuItem]),
    Recent,
    Samples,
    Gap,
}

const TURN: MenuItem = Sub("Turn and flip", &[Do(TurnRight), Do(TurnLeft), Do(FlipX), Do(FlipY)]);
const ORDER: MenuItem = Sub("Order", &[Do(ToFront), Do(Forward), Do(Backward), Do(ToBack)]);
const ALIGN: MenuItem = Sub(
    "Align",
    &[
        Do(AlignLeft),
        Do(AlignCentres),
        Do(AlignRight),
        Gap,
        Do(AlignTop),
        Do(AlignMiddles),
        Do(AlignBottom),
        Gap,
        Do(SpreadAcross),
        Do(SpreadDown),
    ],
);
const REUSE: MenuItem =
    Sub("Prefab", &[Do(MakePrefab), Do(SaveStructure), Gap, Do(EditPrefab), Do(EditMaterial)]);

#[rustfmt::skip]
pub const MENUS: &[(&str, &[MenuItem])] = &[
    ("File", &[
        Sub("New", NEW_MENU), Do(Open), Do(OpenPath), Recent, Samples, Do(Restore), Do(Levels), Gap,
        Do(Save), Do(SaveAs),
        Sub("Export", &[Do(ExportXml), Do(ExportJson), Do(ExportPicture), Gap, Do(ExportProject)]), Gap,
        Do(NextTab), Do(Close), Do(Quit),
    ]),
    ("Edit", &[
        Do(Undo), Do(Redo), Gap,
        Do(Cut), Do(Copy), Do(Paste), Do(PasteInPlace), Do(Duplicate), Do(Delete), Gap,
        Do(SelectTool), Do(SelectAll), Do(Cancel), Gap,
        Sub("Draw", &[Do(DrawPolygon), Do(DrawSpline), Do(DrawPath), Gap, Do(FinishDrawing)]),
        Sub("Join", &[Do(Hinge), Do(Weld), Do(Rope), Do(Spring), Do(Slider), Gap, Do(Chain), Do(Bridge)]),
        Sub("Tiles", &[Do(TileBrush), Do(TileRectangle), Do(TileFill), Do(TileEraser)]),
        REUSE,
    ]),
    ("Arrange", &[
        Do(Drop), Do(Settle), Do(Repeat), Gap,
        TURN, ORDER, ALIGN, Sub("Nudge", &[Do(NudgeLeft), Do(NudgeRight), Do(NudgeUp), Do(NudgeDown)]), Gap,
        Do(Group), Do(Ungroup), Do(Lock), Do(Hide), Do(Release),
    ]),
    ("View", &[
        Do(ZoomIn), Do(ZoomOut), Do(ActualSize), Do(Frame), Gap,
        Do(SnapToFaces), Do(SnapToGuides), Do(Grid), Sub("Overlays", OVERLAY_MENU), Gap,
        Do(SidePanels), Do(Problems), Do(Shots), Do(Text), Do(History), Gap,
        Do(LightTheme),
    ]),
    ("Game", &[
        Do(Play), Do(PlaySandbox), Do(SameShots), Do(Stop), Do(Restart), Do(Continue), Gap,
        Sub("Time", &[Do(Pause), Do(StepBack), Do(StepOn), Do(Slower), Do(Faster)]),
        Sub("Aim", &[Do(AimUp), Do(AimDown), Do(PullMore), Do(PullLess), Do(Trigger), Do(Fire)]), Gap,
        Do(Charts), Do(Events), Do(FollowBird), Gap,
        Do(KeepPoses), Do(SaveReplay), Gap,
        Sub("Solver", &[
            Do(Solve), Do(CancelSolving), Do(WatchSolution), Gap,
            Do(StoreSolution), Do(StoreRun), Do(StoreStars), Gap,
            Do(SolveUnasked),
        ]),
    ]),
    ("Help", &[Do(Finder), Do(Shortcuts)]),
];

#[rustfmt::skip]
pub const CONTEXT_MENU: &[MenuItem] = &[
    Do(Cut), Do(Copy), Do(Paste), Do(Duplicate), Do(Delete), Gap,
    Do(Drop), Do(Settle), Do(Repeat), TURN, ORDER, ALIGN, Gap,
    Do(Group), Do(Ungroup), Do(Lock), Do(Hide), Gap,
    REUSE,
];

#[rustfmt::skip]
pub const OVERLAY_MENU: &[MenuItem] = &[
    Do(Trail), Do(Fan), Do(Untouched), Do(Load), Gap,
    Do(DebugView), Gap,
    Do(DebugShapes), Do(DebugSleep), Do(DebugContacts), Do(DebugVelocities), Do(DebugCentres),
    Do(DebugBoxes), Do(DebugJoints), Do(DebugSensors), Do(DebugArt),
];

pub const NEW_MENU: &[MenuItem] = &[Do(New), Do(NewHockey), Do(NewChase), Do(NewRunner)];

pub const RUN_MENU: &[MenuItem] =
    &[Do(SameShots), Do(FollowBird), Gap, Do(KeepPoses), Do(StoreRun), Do(SaveReplay)];

impl MenuItem {
    /// The commands in `items` and in their submenus, in order.
    pub fn commands(items: &[Self]) -> Vec<Command> {
        let of = |item: &Self| match *item {
            Do(command) => vec![command],
            Sub(_, items) => Self::commands(items),
            Recent | Samples | Gap => Vec::new(),
        };
        items.iter().flat_map(of).collect()
    }
}
