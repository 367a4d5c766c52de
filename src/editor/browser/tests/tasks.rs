//! Each task, as the bytes that a worker gets.

use super::*;

#[test]
fn workers_give_the_verdicts_that_the_command_line_does() {
    let mut tab = Tab::with(&[("levels/a.txt", PLACING)]);
    tab.run(ViewCommand::Shots).wait_until(|editor| {
        let analysis = &editor.workspace.tab().analysis;
        analysis.mapped.value.is_some() && !analysis.is_running()
    });
    let (verdicts, alone) =
        (Verdicts::new(&level(PLACING), &game(PLACING), &Default::default()), Cancellation::default());
    let rating = verdicts.rating(Population::of(PLAYERS), &alone, |_| {}).block_on();
    let solution =
        verdicts.solution(DEFAULT_BUDGET, level(PLACING).stored_moves(), &alone, |_| {}).block_on();
    let analysis = &tab.editor().workspace.tab().analysis;
    assert_eq!(
        (analysis.rated.value.as_ref(), &analysis.solved.value.as_ref().unwrap().solution),
        (Some(&rating), &solution)
    );

    // What they have found comes back to the page's cache, and goes with the next task.
    let key = crate::analysis::LevelKey::of(&level(PLACING), game(PLACING).catalog());
    assert_eq!(tab.editor().cache.files_about(&[key]).unwrap().1.len(), 2);
    tab.run(FileCommand::Levels).wait_until(|editor| editor.workspace.project().analysis.verdicts.len() == 1);
    assert_eq!(
        tab.editor().workspace.project().analysis.verdicts.values().next().unwrap().rating(),
        Some(&rating)
    );
}

#[test]
fn workers_tune_vary_and_sweep() {
    let mut tab = Tab::with(&[(
        "levels/a.txt",
        &format!(
            "# Mine

{CATCHING}"
        ),
    )]);
    tab.editor().preferences.drawer = Some(DrawerTab::Sweep);
    tab.wait_until(|editor| {
        editor.workspace.tab().analysis.sweeping.as_ref().is_some_and(|sweep| sweep.difficulties[0].is_some())
    });

    tab.editor().workspace.tab_mut().analysis.tuning.target = Target::difficulty(0.75);
    tab.run(SolverCommand::Tune).run(SolverCommand::Tune).wait_until(|editor| {
        editor.workspace.tab().analysis.tuning.result.as_ref().is_some_and(|tuned| tuned.progress == 1.0)
    });
    let open = tab.editor().workspace.tab();
    let suggested = &open.analysis.tuning.result.as_ref().unwrap().suggestions[0].level;
    let changed = suggested.differences_from(open.document.level());
    assert!(
        !changed.is_empty() && changed.iter().all(|id| suggested.object(*id).is_some()),
        "{}",
        suggested.to_text()
    );

    tab.run(SolverCommand::CancelSolving).editor().workspace.tab_mut().analysis.variations.count = 2;
    tab.run(SolverCommand::MakeVariations).wait_until(|editor| {
        editor
            .workspace
            .tab()
            .analysis
            .variations
            .result
            .as_ref()
            .is_some_and(|result| result.progress == 1.0)
    });
    tab.editor().workspace.keep_variations();
    assert!(tab.frames().stored("levels/a-01.txt")[0].contains("# Mine"));
}

#[test]
fn workers_replay_a_play_test() {
    let results = scripted_results("one", &[("a", EASY, "80:0.2"), ("a", EASY, "30:0.8")]).to_text();
    let zip = Storage::in_memory([("mail/one.playtest.txt", results)]).zip(Path::new("mail")).unwrap();
    let mut tab = Tab::with(&[("project.ron", r#"(id: "test")"#), ("levels/a.txt", EASY)]);
    tab.drop_files([("mail.zip", &zip[..])])
        .wait_until(|editor| editor.workspace.tab().playtests.report.is_some());
    let report = tab.editor().workspace.tab().playtests.report.clone().unwrap();
    assert_eq!((report.figures.attempts, report.figures.winners), (2, 1));
    tab.run(SolverCommand::AttemptsAgain)
        .wait_until(|editor| editor.workspace.tab().playtests.wins_again == Some(vec![false, true]));
    assert_eq!(tab.frames().stored("playtests/.cache/.gitignore"), ["*\n"]);
}
