//! A file's version.

plain! {
    /// The patches that a file has received (id 0xFFFF0001 in every file).
    #[derive(Default)]
    pub struct Iterations {
        /// How many: the number that a server compares.
        pub total: u32,
        /// Their numbers, where `-k` followed by `first` stands for a run of `k`.
        pub values: Vec<i32>,
    }
}

impl Iterations {
    /// The record's id.
    pub const ID: u32 = 0xFFFF_0001;

    /// Patches 1 to `total`.
    pub fn up_to(total: u16) -> Self {
        let values =
            if total < 3 { (1..=total.into()).collect() } else { vec![-i32::from(total), 1] };
        Self { total: total.into(), values }
    }
}
