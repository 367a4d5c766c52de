use std::path::PathBuf;

use serde_json::json;

use super::{Answer, output};
use crate::project::read_picture;
use crate::runtime::syntax::FieldType as _;
use crate::scene::{TraceOptions, trace};

#[derive(clap::Args)]
pub struct Trace {
    /// A PNG, JPEG, WebP or SVG file
    #[arg(value_name = "PICTURE")]
    path: PathBuf,
    /// From 1, for a few points, to 10
    #[arg(long, value_name = "N", default_value_t = TraceOptions::default().detail, value_parser = clap::value_parser!(u8).range(1..=10))]
    detail: u8,
    /// A pixel counts from this percentage of the picture's greatest opacity, or of a see-through body's
    #[arg(long, value_name = "PERCENT", default_value_t = 50, value_parser = clap::value_parser!(u8).range(1..=100))]
    threshold: u8,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Trace {
    pub fn run(self) -> anyhow::Result<Answer> {
        let (image, _) = read_picture(&self.path)?;
        let traced =
            trace(&image, TraceOptions { detail: self.detail, threshold: f64::from(self.threshold) / 100.0 });
        let mut notes = traced.as_ref().map_or_else(
            || vec!["It is wholly transparent, so it has no outline.".into()],
            |traced| traced.notes.clone(),
        );
        notes.extend(image.omissions.iter().map(|omission| format!("It is traced without {omission}.")));
        notes.iter().for_each(|note| output::message(&format!("{}: {note}", self.path.display())));
        if self.json {
            let polygon: Vec<_> =
                traced.iter().flat_map(|traced| &traced.polygon).map(|at| at.to_array()).collect();
            let fits = traced.as_ref().and_then(|traced| traced.fits);
            output::json(
                &json!({ "polygon": polygon, "fits": fits, "width": image.size.x, "height": image.size.y, "notes": notes }),
            )?;
        } else if let Some(traced) = &traced {
            output::result(&format!("polygon={}\n", traced.polygon.to_value()))?;
        }
        Ok(if traced.is_some() { Answer::Yes } else { Answer::No })
    }
}
