//! What the page does with files. It uses no browser types, so it is tested natively.
