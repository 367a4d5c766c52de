//! The levels of Phy-Q and NovPhy that people played. They are other people's files, so these tests read them
//! from the folder that `TOPPLE_PEOPLE` names.

use serde_json::Value;

use crate::topple;

#[test]
#[ignore = "needs TOPPLE_PEOPLE"]
fn the_levels_that_people_played_stand_and_can_be_won() {
    let folder = std::env::var("TOPPLE_PEOPLE").expect("TOPPLE_PEOPLE must name the folder of the levels");
    let report = topple(&folder, "check levels --solve --players 1 --json").json();
    let files = report["files"].as_array().unwrap();
    let count = |what: &str, test: &dyn Fn(&Value) -> bool| {
        let passing: Vec<_> =
            files.iter().filter(|file| test(file)).map(|file| file["path"].as_str().unwrap()).collect();
        println!("{} of {} {what}: {passing:?}", passing.len(), files.len());
        passing.len()
    };
    let shots = |file: &Value| file["solution"]["shots"].as_array().unwrap().len();
    let is_solved = |file: &Value| file["solution"]["solved"] == true;
    let has_several = |file: &Value| file["path"].as_str().unwrap().contains("phyq-") && file["birds"] != 1;

    let fallen = count("fall", &|file| file["stable"] != true);
    let unsolved = count("are not won", &|file| !is_solved(file));
    let won_idly = count("are won with no shot", &|file| is_solved(file) && shots(file) == 0);
    let several = count("are of Phy-Q and have several birds", &has_several);
    let need_several =
        count("of those need two or more", &|file| has_several(file) && is_solved(file) && shots(file) > 1);
    assert!(files.len() == 61 && fallen * 20 <= files.len() && unsolved * 20 <= files.len());
    assert!(won_idly == 0 && need_several * 2 > several);
}
