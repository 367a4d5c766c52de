//! Fitting and comparing, for the few dozen results that there are of people.

/// A band is fitted to leave out this share of the results. That is less than one in five, since a fit to so few
/// holds fewer of those that it has not seen.
const LEFT_OUT: f64 = 0.1;

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub fn others(count: usize, left_out: usize) -> impl Iterator<Item = usize> {
    (0..count).filter(move |index| *index != left_out)
}

/// The `y` of `left_out` on the least-squares line through the others, as a share.
pub fn on_best_line(x: &[f64], y: &[f64], left_out: usize) -> f64 {
    let [mean_x, mean_y] = [x, y].map(|values| mean(others(x.len(), left_out).map(|at| values[at])));
    let product = |y: &[f64], mean_y: f64| {
        mean(others(x.len(), left_out).map(|at| (x[at] - mean_x) * (y[at] - mean_y)))
    };
    (mean_y + (x[left_out] - mean_x) * product(y, mean_y) / product(x, mean_x)).clamp(0.0, 1.0)
}

/// Spearman's, with tied values sharing their ranks.
pub fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred_ranks = |values: &[f64]| -> Vec<f64> {
        values
            .iter()
            .map(|value| values.iter().map(|other| f64::from(value.total_cmp(other) as i8)).sum())
            .collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

/// The low and the high line under and over `(difficulty, people's failure)`, each as its ends at 0 and at 1, by
/// quantile regression. The low one starts at 0 and the high one ends at 1, so a band always holds its difficulty.
pub fn fit_band(pairs: &[(f64, f64)]) -> [[f64; 2]; 2] {
    let best = |quantile: f64, line: fn(f64) -> [f64; 2]| {
        let loss = |[easy, hard]: &[f64; 2]| {
            let misses =
                pairs.iter().map(|(difficulty, failure)| failure - (easy + (hard - easy) * difficulty));
            misses.map(|miss| f64::max(quantile * miss, (quantile - 1.0) * miss)).sum::<f64>()
        };
        (0..=100)
            .map(|percent| line(f64::from(percent) / 100.0))
            .min_by(|a, b| loss(a).total_cmp(&loss(b)))
            .unwrap()
    };
    [best(LEFT_OUT / 2.0, |hard| [0.0, hard]), best(1.0 - LEFT_OUT / 2.0, |easy| [easy, 1.0])]
}
