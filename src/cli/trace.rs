use std::path::PathBuf;

use serde_json::json;

use super::{Answer, output};
use crate::media::assets::MAX_PICTURE_BYTES;
use crate::media::image::{Image, TraceOptions, trace};
use crate::runtime::syntax::{Code, FieldType as _, number};
use crate::storage::{FileError, Storage};

#[derive(clap::Args)]
pub struct Trace {
    /// A PNG, JPEG, WebP or SVG file
    #[arg(value_name = "PICTURE")]
    path: PathBuf,
    /// From 1, for a few points, to 10
    #[arg(long, value_name = "N", default_value_t = TraceOptions::default().detail, value_parser = clap::value_parser!(u8).range(1..=10))]
    detail: u8,
    /// A pixel counts from this share of the picture's greatest opacity, or of a see-through body's: from 0 to 1, or a
    /// percentage above 1
    #[arg(long, value_name = "SHARE", default_value_t = TraceOptions::default().threshold, value_parser = parse_share)]
    threshold: f64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Trace {
    pub fn run(self) -> anyhow::Result<Answer> {
        let bytes = Storage::disk().read(&self.path, MAX_PICTURE_BYTES);
        let image = Image::decode(&bytes.map_err(|error| FileError::io(&self.path, "read", &error))?)
            .map_err(|cause| FileError::new(&self.path, Code::UnreadableFile, cause.to_string()))?;
        let traced = trace(&image, TraceOptions { detail: self.detail, threshold: self.threshold });
        let mut notes = traced.as_ref().map_or_else(
            || vec!["It is wholly transparent, so it has no outline.".into()],
            |traced| traced.notes.clone(),
        );
        notes.extend(image.omissions.iter().map(|omission| format!("It is traced without {omission}.")));
        output::messages(notes.iter().map(|note| format!("{}: {note}", self.path.display())));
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

fn parse_share(text: &str) -> Result<f64, &'static str> {
    let share = number::parse(text).map(|number| if number > 1.0 { number / 100.0 } else { number });
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("write a number from 0 to 1, or a percentage up to 100")
}
