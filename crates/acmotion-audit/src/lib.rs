//! Judges where an Asheron's Call server's content places things.
