//! ACE's SQL, which is read, judged and corrected.

#![no_main]

const SEEDS: [&str; 5] = [
    include_str!("../../examples/demo-patch.sql"),
    "SET @z := '105', @c = -1464598500; REPLACE INTO db.landblock_instance SET guid = 1, \
     weenie_Class_Id = 1, obj_Cell_Id = @c, origin_X = - 8e1, origin_Y = \"90\", origin_Z = @z, \
     angles_W = 1, angles_X = 0, angles_Y = 0, angles_Z = 0 ON DUPLICATE KEY UPDATE guid = 2;
     INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES ROW(1, 1, 0x02000005), \
     (1, 2, 0x09000005); INSERT INTO weenie (class_Id, class_Name, type) VALUES (1, 'door', 19);
     INSERT IGNORE weenie_properties_float (object_Id, type, value) VALUE (1, 39, 1.5);",
    "/*!40101 SET NAMES utf8 */; -- a dump\r\n# of one table\r\nDELETE FROM weenie WHERE (1);
     INSERT INTO weenie_properties_bool (object_Id, type, value) VALUES (1, 13, _binary '\\0'), \
     (1, 14, b'1'), (1, 18, NULL);
     INSERT INTO weenie_properties_string (object_Id, type, value) VALUES (1, 1, N'It''s \\'é');",
    "DELIMITER $$\nCREATE PROCEDURE p() BEGIN SELECT 1; END$$\nDELIMITER ;
     INSERT INTO landblock_instance (guid) SELECT 1;",
    "CREATE TABLE encounter (landblock int, weenie_Class_Id int, cell_X int, cell_Y int, KEY (cell_X));
     INSERT INTO encounter VALUES (0xA9B4, 1, 2, 3), (43444, 1, 1 << 2, 2.5);
     UPDATE encounter e SET e.cell_X = cell_X + 1 WHERE cell_Y IN (3, 4) AND NOT cell_X IS NULL;
     DELETE FROM encounter WHERE landblock BETWEEN 1 AND 2 LIMIT 1; TRUNCATE weenie;",
];

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    acmotion_fuzz::numbers::mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("sql", SEEDS), |bytes: &[u8]| {
    acmotion_fuzz::content::audit("sql", bytes);
});
