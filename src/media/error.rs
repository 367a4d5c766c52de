use image::ImageFormat;

use crate::runtime::geometry::Point;

/// Why a file is no picture or sound that Topple can use. The message follows the file's name.
#[derive(Clone, Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("{0}")]
    UnreadableFile(String),
    #[error("it is a Git LFS pointer; run `git lfs pull`")]
    LfsPointer,

    #[error("it is no PNG, JPEG or WebP, and no readable SVG ({0})")]
    NotAPicture(String),
    #[error("it is a {}; save it as a PNG", name_of(*.0))]
    UnsupportedFormat(ImageFormat),
    #[error("it is a broken {} ({})", name_of(*.0), .1)]
    BrokenBitmap(ImageFormat, String),
    #[error("it has no pixels")]
    NoPixels,
    #[error("it is {} × {}, past the limit of 8,192 pixels a side", .0.x, .0.y)]
    TooLarge(Point),
    #[error("its groups are nested past the limit of {0}")]
    TooDeep(usize),
    #[error("a pattern in it cannot be drawn: {0}")]
    InPattern(Box<Self>),
    #[error("a picture that it embeds cannot be drawn: {0}")]
    InEmbedded(Box<Self>),

    #[error("it is no WAV, Ogg Vorbis, MP3 or FLAC file")]
    NotASound,
    #[error("its sound is coded in a way that is not played; save it as PCM WAV, Ogg Vorbis, MP3 or FLAC")]
    UnsupportedCodec,
    #[error("{0} is cut short")]
    CutShort(&'static str),
    #[error("it is damaged ({0})")]
    BrokenSound(String),
    #[error("it has no samples")]
    NoSamples,
    #[error("it has {0} samples a second; the limits are 4,000 and 384,000")]
    SampleRate(u32),
    #[error("it is past the limit of 10 minutes")]
    TooLong,
}

fn name_of(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

impl From<std::io::Error> for DecodeError {
    fn from(error: std::io::Error) -> Self {
        Self::UnreadableFile(crate::storage::cause_of(&error))
    }
}
