pub fn edit(_: Option<&std::path::Path>) -> anyhow::Result<()> {
    Ok(())
}
pub use edit as play;
