//! `heatmap`.

use std::io::Write;

use nonattack::{Modulus, Options, Size};
use serde_json::json;

use super::refuse_picture;
use crate::arguments::{Picture, Setting};
use crate::failure::Result;
use crate::{json, progress};

/// No `format` means JSON.
pub fn run(
    setting: &Setting,
    size: Size,
    modulus: Option<Modulus>,
    format: Option<Picture>,
    options: Options,
    out: &mut impl Write,
) -> Result<()> {
    refuse_picture(modulus.filter(|_| format == Some(Picture::Svg)))?;
    let (problem, described) = setting.resolve()?;
    let heatmap = problem.heatmap(size, &modulus.into_iter().fold(options, Options::modulus))?;
    progress::clear();
    match format {
        Some(Picture::Text) => Ok(write!(out, "{heatmap}")?),
        Some(Picture::Svg) => Ok(write!(out, "{}", heatmap.to_svg())?),
        None => {
            let rows: Vec<_> = heatmap.rows().iter().map(|row| json::decimals(row)).collect();
            let answer =
                json!({ "method": "sweep", "count": heatmap.total().to_string(), "heatmap": rows });
            json::write(
                out,
                [
                    json!({ "command": "heatmap", "k": json::size(size) }),
                    described,
                    json::modulus(modulus),
                    answer,
                ],
            )
        }
    }
}
