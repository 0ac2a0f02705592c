//! `--plot` and `--plot-only`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::Failure;
use super::output_file::OutputFile;
use crate::lab::plot::{Figure, PanelChoice};
use crate::text::input::InputError;

#[derive(Args)]
pub struct PlotArgs {
    /// Draw the measures
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Draw only these [default: all that are not always 0]
    #[arg(long, value_name = "MEASURE,…", value_delimiter = ',', requires = "plot")]
    plot_only: Vec<String>,
}

/// A `--plot` whose file is ready.
pub struct PlotOutput<'a> {
    path: &'a Path,
    file: OutputFile,
    choice: PanelChoice,
}

impl PlotArgs {
    /// Call it before the long work, so that whatever can fail does so at once. `known` are the
    /// measures that there will be.
    pub fn prepare(&self, known: &[&'static str]) -> Result<Option<PlotOutput<'_>>, Failure> {
        let Some(path) = &self.plot else { return Ok(None) };
        if path.extension().is_some_and(|it| !it.eq_ignore_ascii_case("svg")) {
            return Err(
                InputError::at("--plot", "it writes SVG, so the name must end in .svg").into()
            );
        }
        let choice = PanelChoice::new(&self.plot_only, known)
            .map_err(|it| InputError::at("--plot-only", it))?;
        let file = OutputFile::create(path).map_err(Failure::writing_to(path))?;
        Ok(Some(PlotOutput { path, file, choice }))
    }
}

impl PlotOutput<'_> {
    /// The measures of `--plot-only`.
    pub fn chosen(&self) -> &[&'static str] {
        &self.choice.0
    }

    /// Returns the file, written but not yet renamed into place.
    pub fn draw(
        mut self,
        figure: impl FnOnce(&PanelChoice) -> Figure,
    ) -> Result<OutputFile, Failure> {
        let written =
            figure(&self.choice).to_svg().and_then(|svg| self.file.write_all(svg.as_bytes()));
        written.map(|()| self.file).map_err(Failure::writing_to(self.path))
    }
}
