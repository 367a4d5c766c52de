use crate::ui::commands;

commands! {
    PlayerCommand {
        SameShots "Same moves again" Repeat2 [key F4] "Make the last run's moves in the level as it is now";
        Restart "Restart" RotateCcw [key R] "Start the level again";
        Continue "Continue" ArrowRight [key Enter] "Go, in a world that stands still; after a win, the next level; after a loss, the same one";
        Pause "Pause" Pause [key F6] "Stop time, or let it run on";
        StepBack "Step back" StepBack [key F7] "Go back 1/60 s";
        StepOn "Step" StepForward [key F8] "Go on 1/60 s";
        Slower "Slower" Snail [ctrl ArrowDown] "Down to 0.1×";
        Faster "Faster" Rabbit [ctrl ArrowUp] "Up to 4×";
        AimUp "Aim up" ArrowUp [key ArrowUp, shift ArrowUp] "Turn the shot by half a degree, or move the held piece up";
        AimDown "Aim down" ArrowDown [key ArrowDown, shift ArrowDown] "Turn the shot back by half a degree, or move the held piece down";
        PullMore "More power" ArrowRight [key ArrowRight, shift ArrowRight] "Add a hundredth of the full pull, or move the held piece right";
        PullLess "Less power" ArrowLeft [key ArrowLeft, shift ArrowLeft] "Take off a hundredth of the full pull, or move the held piece left";
        Trigger "Let go, or tap" Space [key Space] "Shoot, use an ability, or take, put down, tap or cut what is chosen; in other games, what the status bar says";
        Fire "Fire" Send [] "Shoot with exactly the angle and power shown";
        ChooseNext "Choose the next" ChevronRight [key C] "Go on to the next thing to place, tap or cut, or to the slingshot";
        ChoosePrevious "Choose the previous" ChevronLeft [shift C] "Go back to the previous thing to place, tap or cut";
        TurnPieceLeft "Turn the piece left" RotateCcw [key Z, shift Z] "Anticlockwise by 5°, or with Shift by 1°";
        TurnPieceRight "Turn the piece right" RotateCw [key X, shift X] "Clockwise by 5°, or with Shift by 1°";
        PutBack "Put the piece back" Undo2 [key Backspace, key Delete] "Return the held or chosen piece to the tray";
        RestorePieces "Pieces as before" History [key B] "Before Go, put the pieces where they were in the last attempt";
        FollowBird "Follow the shot" Video [] "Move the camera with the shot and the damage";
        Overview "Look at the whole level" Scan [key L] "Zoom out to all of it, or go back";
    }
}

impl PlayerCommand {
    /// Such a command would make a play-test untrue of the game.
    pub fn bends_time(self) -> bool {
        matches!(
            self,
            Self::SameShots | Self::Pause | Self::StepBack | Self::StepOn | Self::Slower | Self::Faster
        )
    }
}
