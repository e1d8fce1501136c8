//! The window of the acmotion command.
