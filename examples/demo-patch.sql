/* Four guards and a portal for the demo world: acmotion audit examples/demo-patch.sql --dat demo */

INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900001, 1, 'Town Guard')
     , (900002, 1, 'Portal to the Crypt');

INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)
VALUES (900001, 1, 0x02000001) /* Setup */;

INSERT INTO `weenie_properties_position` (`object_Id`, `position_Type`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`)
VALUES (900002, 2, 0x01D9010A, 10, -44, -7.995, 1, 0, 0, 0) /* Destination */;

INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`)
VALUES (0x7A9B4001, 900001, 0xA9B40025, 108, 100.5, 50.005, 1, 0, 0, 0) /* at the door */
     , (0x7A9B4002, 900001, 0xA9B40101, 107, 107, 53.405, 1, 0, 0, 0) /* upstairs, in the hall's cell */
     , (0x7A9B4003, 900001, 0xA9B40023, 100, 66, 55.005, 1, 0, 0, 0) /* a slip in z */
     , (0x7A9B4004, 900001, 0xA9B40002, 12, 47, 64.463, 1, 0, 0, 0) /* under the road */;
