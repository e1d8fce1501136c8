//! What can go wrong.

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why nothing can be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No window can be opened.
    #[error(
        "there is no display to open a window on: `--screenshot FILE.png` draws a frame without \
         one, and `acmotion demo` needs no graphics at all"
    )]
    NoDisplay,
    /// Nothing can draw, in a window or out of one.
    #[error(
        "there is no graphics adapter (Vulkan, Metal or Direct3D 12): the window and \
         `--screenshot` need one, and on Linux Mesa's software driver (mesa-vulkan-drivers) will \
         do; `acmotion demo` needs none"
    )]
    NoAdapter,
    /// The adapter or the display failed while in use.
    #[error("the graphics failed: {0}")]
    Graphics(String),
    /// The run cannot start, or cannot go on.
    #[error("{0}")]
    Run(String),
}

impl Error {
    pub(crate) fn graphics(cause: impl ToString) -> Self {
        Self::Graphics(cause.to_string())
    }

    pub(crate) fn run(cause: impl ToString) -> Self {
        Self::Run(cause.to_string())
    }
}
