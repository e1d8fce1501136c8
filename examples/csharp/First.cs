// The least that moves a body: a player runs for a second.

using AcMotion;

using var assets = Assets.Demo();           // or Assets.Open(folder)
using var world = new World(assets);
var start = world.Locate("42.1N 33.6E");
var player = world.Spawn(BodyDef.Human, start);
player.Press(Motion.WalkForward, Hold.Run);
world.Advance(1);
Console.WriteLine($"ran {player.Position.Origin.Y - start.Origin.Y:F1} m north");
