//! The pictures that the acmotion command draws.
