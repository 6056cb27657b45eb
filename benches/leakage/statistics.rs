//! Whether sets of times differ, as in Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?" (2017).

/// How many kinds of secret there are.
pub const CLASSES: usize = 4;

/// One measurement: the class of its secret, and its ticks.
pub type Sample = (usize, u64);

#[derive(Clone, Copy)]
pub struct Difference {
    /// Welch's t, without its sign.
    pub t: f64,
    /// Between the two means.
    pub ticks: f64,
}

/// The mean, and the variance of that mean.
fn summary(times: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = times.clone().count() as f64;
    let mean = times.clone().sum::<f64>() / count;
    (mean, times.map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
}

/// The clearest difference between two classes among the quickest samples, at several cut-offs. The slow ones are mostly
/// interruptions.
pub fn clearest_difference(mut samples: Vec<Sample>) -> Difference {
    // A stable sort, so that samples with equal times stay in their random order.
    samples.sort_by_key(|(_, ticks)| *ticks);
    let mut clearest = Difference { t: 0.0, ticks: 0.0 };
    for percent in [10, 25, 50, 75, 90, 99] {
        let quickest = &samples[..samples.len() * percent / 100];
        let classes: [_; CLASSES] = std::array::from_fn(|class| {
            summary(quickest.iter().filter(move |sample| sample.0 == class).map(|sample| sample.1 as f64))
        });
        for (a, b) in classes.iter().flat_map(|a| classes.iter().map(move |b| (a, b))) {
            let (ticks, error) = (a.0 - b.0, (a.1 + b.1).sqrt());
            if ticks / error > clearest.t {
                clearest = Difference { t: ticks / error, ticks };
            }
        }
    }
    clearest
}
