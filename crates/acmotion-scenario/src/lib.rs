//! The scenarios and traces of the acmotion command.
