//! Writes a file in the layout from before June 2005. The fuzzers use this too.

/// One directory node lists the records, which must be at most 61 and in order of id.
pub fn old_file(block: u32, iteration: u32, records: &[(u32, Vec<u8>)]) -> Vec<u8> {
    let bytes =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let mut file = vec![0; 0x400];
    let mut append = |data: &[u8]| {
        let (start, parts) = (file.len() as u32, data.chunks(block as usize - 4));
        let count = parts.len();
        for (index, part) in parts.enumerate() {
            let end = file.len() + block as usize;
            file.extend(bytes(&[if index + 1 < count { end as u32 } else { 0 }]));
            file.extend(part);
            file.resize(end, 0);
        }
        start
    };
    let mut node = [bytes(&[0]), vec![0xCD; 244], bytes(&[records.len() as u32])].concat();
    for (id, record) in records {
        node.extend(bytes(&[*id, append(record), record.len() as u32]));
    }
    node.resize(984, 0xCD);
    let root = append(&node);
    let header = bytes(&[0x5442, block, file.len() as u32, iteration, 0, 0, 0, root]);
    file[0x12C..0x14C].copy_from_slice(&header);
    file
}
