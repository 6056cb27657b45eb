//! The README's chart: the block ciphers in CTR as bars, with a group for each cipher.

use super::comparison::{Comparison, HEADLINES, OURS, Row};
use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::path::Path;

const COLUMNS: usize = 2;

// In pixels. The width is about that of a README, so the text is shown at its own size.
const WIDTH: i32 = 840;
const MARGIN: i32 = 12;
const COLUMN: i32 = (WIDTH - MARGIN) / COLUMNS as i32;
const TITLES: i32 = 54;
const LABELS: i32 = 124;
const FIGURE: i32 = 56;
const LINE: i32 = 16;
const GAP: i32 = 12;

const BLUE: RGBColor = RGBColor(0x1f, 0x6f, 0xc4);
const GREY: RGBColor = RGBColor(0xb0, 0xb6, 0xbd);
const FAINT: RGBColor = RGBColor(0x6a, 0x71, 0x79);

/// A cipher's title, and its times.
pub type Group<'a> = (&'static str, &'a Row);

pub fn groups(comparison: &Comparison) -> Vec<Group<'_>> {
    HEADLINES.into_iter().filter_map(|(cipher, title)| Some((title, comparison.row(cipher, "CTR")?))).collect()
}

/// Of groups that stand side by side.
fn height(groups: &[Group]) -> i32 {
    GAP + LINE * (1 + groups.iter().map(|(_, row)| row.times.len() as i32).max().unwrap_or(0))
}

fn font(size: u32, is_bold: bool) -> TextStyle<'static> {
    let weight = if is_bold { FontStyle::Bold } else { FontStyle::Normal };
    TextStyle::from(("sans-serif", size, weight)).pos(Pos::new(HPos::Left, VPos::Center))
}

pub fn draw(comparison: &Comparison, groups: &[Group], path: &Path) -> Result<()> {
    let total = TITLES + groups.chunks(COLUMNS).map(height).sum::<i32>();
    let area = SVGBackend::new(path, (WIDTH as u32, total as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    area.draw_text(&format!("CTR on 16 KiB, {}", comparison.cpu), &font(21, true), (MARGIN, 18))?;
    let key =
        format!("Bars show speed within each group, so longer is quicker. Numbers are {} per byte.", comparison.unit);
    area.draw_text(&key, &font(16, false).color(&FAINT), (MARGIN, 38))?;

    let mut top = TITLES;
    for neighbours in groups.chunks(COLUMNS) {
        area.draw(&PathElement::new([(MARGIN, top), (WIDTH - MARGIN, top)], GREY))?;
        let middle = |line: i32| top + (GAP + LINE) / 2 + line * LINE;
        for ((title, row), left) in neighbours.iter().zip((MARGIN..).step_by(COLUMN as usize)) {
            area.draw_text(title, &font(16, true), (left, middle(0)))?;
            let best = row.times.iter().map(|&(_, time)| time).fold(f64::MAX, f64::min);
            for ((name, time), y) in row.times.iter().zip((1..).map(middle)) {
                let (style, colour) = (font(15, name == OURS), if name == OURS { BLUE } else { GREY });
                let start = left + LABELS;
                let end = start + (f64::from(COLUMN - LABELS - FIGURE) * best / time).ceil() as i32;
                area.draw_text(name, &style.pos(Pos::new(HPos::Right, VPos::Center)), (start - 8, y))?;
                area.draw(&Rectangle::new([(start, y - 6), (end, y + 6)], colour.filled()))?;
                let figure = if *time < 100.0 { format!("{time:.2}") } else { format!("{time:.0}") };
                area.draw_text(&figure, &style, (end + 4, y))?;
            }
        }
        top += height(neighbours);
    }
    Ok(area.present()?)
}
