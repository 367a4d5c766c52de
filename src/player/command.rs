use crate::ui::commands;

commands! {
    PlayerCommand {
        SameShots "Same shots again" Repeat2 [key F4] "Fire the last run's shots at the level as it is now";
        Restart "Restart" RotateCcw [key R] "Start the level again";
        Continue "Continue" ArrowRight [key Enter] "After a win, the next level; after a loss, the same one";
        Pause "Pause" Pause [key F6] "Stop time, or let it run on";
        StepBack "Step back" StepBack [key F7] "Go back 1/60 s";
        StepOn "Step" StepForward [key F8] "Go on 1/60 s";
        Slower "Slower" Snail [ctrl ArrowDown] "Down to 0.1×";
        Faster "Faster" Rabbit [ctrl ArrowUp] "Up to 4×";
        AimUp "Aim up" ArrowUp [key ArrowUp] "Turn the shot by half a degree";
        AimDown "Aim down" ArrowDown [key ArrowDown] "Turn the shot back by half a degree";
        PullMore "More power" ArrowRight [key ArrowRight] "Add a hundredth of the full pull";
        PullLess "Less power" ArrowLeft [key ArrowLeft] "Take off a hundredth of the full pull";
        Trigger "Let go, or tap" Space [key Space] "Shoot the drawn bird, or use its ability; in other games, what the status bar says";
        Fire "Fire" Send [] "Shoot with exactly the angle and power shown";
        FollowBird "Follow the bird" Video [] "Move the camera with the bird and the damage";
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
