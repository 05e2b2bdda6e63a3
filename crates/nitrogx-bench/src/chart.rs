//! A bar chart of a table of ratios.

use std::fmt::{self, Write};

use nitrogx::VectorLevel;

use crate::Table;

const COLORS: [&str; 4] = ["#1f5fa8", "#4b9bd8", "#9cc7e6", "#b9b9b9"];
const LEFT: f64 = 100.0;
const BARS_WIDTH: f64 = 560.0;
const BAR: f64 = 13.0;

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// A group of bars for each workload, and a bar for each vector level.
pub(crate) fn draw(table: &Table) -> Result<String, fmt::Error> {
    let levels: Vec<_> =
        table.columns.iter().filter(|(name, _)| VectorLevel::NAMES.contains(&name.as_str())).zip(COLORS).collect();
    let unit =
        BARS_WIDTH / levels.iter().flat_map(|((_, ratios), _)| ratios).fold(1.0, |most, &ratio| f64::max(most, ratio));
    let top = |row: usize| 56.0 + row as f64 * (BAR * levels.len() as f64 + 12.0);
    let (width, height) = (LEFT + BARS_WIDTH + 60.0, top(table.rows.len()) + 16.0);

    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="sans-serif" font-size="12">"#
    )?;
    writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="{LEFT}" y="20" font-size="15">Whole frames on one thread, in multiples of the rival's speed</text>"#
    )?;
    for (place, ((name, ratios), color)) in (0..).map(f64::from).zip(levels.iter().copied()) {
        let x = LEFT + 90.0 * place;
        writeln!(
            svg,
            r#"<rect x="{x}" y="32" width="12" height="12" fill="{color}"/><text x="{}" y="42">{name}</text>"#,
            x + 16.0
        )?;
        for (row, ratio) in ratios.iter().enumerate() {
            let (y, length) = (top(row) + BAR * place, ratio * unit);
            write!(svg, r#"<rect x="{LEFT}" y="{y}" width="{length:.1}" height="{}" fill="{color}"/>"#, BAR - 1.0)?;
            writeln!(svg, r#"<text x="{:.1}" y="{}" font-size="11">{ratio:.1}</text>"#, LEFT + length + 4.0, y + 10.0)?;
        }
    }
    for (row, name) in table.rows.iter().enumerate() {
        let y = f64::midpoint(top(row), top(row + 1)) - 2.0;
        writeln!(svg, r#"<text x="{}" y="{y}" text-anchor="end">{}</text>"#, LEFT - 8.0, escape(name))?;
    }
    let (x, bottom) = (LEFT + unit, height - 20.0);
    write!(svg, r#"<path d="M{x:.1} 50V{bottom}" stroke="black" stroke-dasharray="3"/>"#)?;
    writeln!(svg, r#"<text x="{x:.1}" y="{}" text-anchor="middle">rival</text></svg>"#, bottom + 14.0)?;
    Ok(svg)
}
