//! Makes worlds in the DAT format of Asheron's Call.
