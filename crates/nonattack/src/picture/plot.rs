//! The counts for each size, on a log scale.

use dashu_base::BitTest;

use super::svg::{INK, Svg};
use crate::count::Count;

fn log10(count: &Count) -> f64 {
    let excess = count.0.bit_len().saturating_sub(60);
    (&count.0 >> excess).to_f64().value().log10() + excess as f64 * std::f64::consts::LOG10_2
}

/// At most eight round numbers from 0, the last of them at least `most`.
fn ticks(most: f64) -> Vec<f64> {
    let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step = steps.into_iter().find(|step| most <= 7.0 * step).unwrap_or(1.0);
    (0..=(most / step).ceil().max(1.0) as u32).map(|tick| f64::from(tick) * step).collect()
}

/// Plots the counts of sizes 0, 1, 2, ... on a log scale. Zeros are left out.
pub fn plot_svg(counts: &[Count], title: &str) -> String {
    const FRAME: [f64; 4] = [70.0, 40.0, 610.0, 350.0];
    let [left, top, right, bottom] = FRAME;
    let points: Vec<(f64, f64)> = (0u32..)
        .zip(counts)
        .filter(|(_, count)| **count != 0)
        .map(|(k, count)| (k.into(), log10(count)))
        .collect();
    let (across, up) = (
        ticks(counts.len() as f64 - 1.0),
        ticks(points.iter().fold(0.0, |most, point| point.1.max(most))),
    );
    let x = |k: f64| left + (right - left) * k / across[across.len() - 1];
    let y = |exponent: f64| bottom - (bottom - top) * exponent / up[up.len() - 1];

    let mut svg = Svg::new(640.0, 400.0, title);
    svg.text(((left + right) / 2.0, 18.0), 15.0, "middle", INK, title);
    for &exponent in &up {
        svg.path(&format!("M{left} {:.1}H{right}", y(exponent)), "#ddd", 1.0);
        svg.text((left - 8.0, y(exponent)), 12.0, "end", INK, &format!("1e{exponent}"));
    }
    for &k in &across {
        svg.path(&format!("M{:.1} {bottom}v5", x(k)), INK, 1.0);
        svg.text((x(k), bottom + 16.0), 12.0, "middle", INK, &k.to_string());
    }
    svg.path(&format!("M{left} {top}V{bottom}H{right}"), INK, 1.0);
    svg.text(((left + right) / 2.0, bottom + 36.0), 13.0, "middle", INK, "number of pieces");
    for &(k, exponent) in &points {
        svg.circle(
            (x(k), y(exponent)),
            if points.len() > 100 { 1.5 } else { 3.0 },
            "#1f4e8c",
            "none",
        );
    }
    svg.finish()
}
