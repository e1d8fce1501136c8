//! Movement messages and packet captures of Asheron's Call.
