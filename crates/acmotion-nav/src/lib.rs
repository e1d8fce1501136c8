//! Reads, checks and finds routes in Asheron's Call.
