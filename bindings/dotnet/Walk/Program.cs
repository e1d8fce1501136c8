// Runs a player to the door of the demo world's house, with a jump on the way, and walks in.
// Given a folder, it reads the DAT files there, such as those that `acmotion demo` writes.

using System;
using AcMotion;

using var assets = args.Length > 0 ? Assets.Open(args[0]) : Assets.Demo();
using var world = new World(assets);

var start = world.Locate("0xA9B40023 [100 66 50.005]");
var door = world.Locate("0xA9B40025 [108 100.5 50.005]");
var walker = world.Spawn(BodyDef.Human with { Skills = new Skills(run: 200, jump: 100) }, start);

var how = MoveParams.Default with { HasFinalHeading = true, FinalHeading = 0 };
walker.MoveTo(door, how);

for (var tick = 0; tick < 450; tick++)
{
    world.Tick(1f / 30);
    foreach (var happened in world.GetEvents())
    {
        if (happened.Kind == EventKind.Landed)
            Console.WriteLine($"landed at {walker.Position}");
        if (happened.Kind == EventKind.Arrived)
        {
            Console.WriteLine($"arrived at {walker.Position}");
            walker.Press(Motion.WalkForward, Hold.Walk);
        }
    }
    if (tick == 60)
    {
        // A jump cancels a move-to, so give the order again.
        walker.Jump(0.5f);
        walker.MoveTo(door, how);
    }
    if (walker.Position.IsIndoors)
        walker.StopAll();
}
Console.WriteLine($"stopped at {walker.Position}");

var pose = new Frame[walker.State.PartCount];
Console.WriteLine($"{walker.GetPose(pose)} parts, the first {pose[0].Origin.Z:F2} m up");
Console.WriteLine($"hash {world.Hash:x16}");
