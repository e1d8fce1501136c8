using System.IO;

namespace AcMotion.Tests;

public class Queries : Scene
{
    public void PlacesHaveCellsAndFloors()
    {
        using var mover = Mover.Of(World, Assets.HumanSetup);
        var above = Shifted(Hall, 0, 0, 1);
        Expect(World.CellAt(Start.Cell, above.Origin) == Hall.Cell && World.TerrainAt(0x1111, 1, 1) is null);
        Expect(World.TerrainAt(0xA9B4, 100, 66) is { Z: 50, Ground.Surface: Surface.Terrain });
        Expect(World.FloorBelow(Hall.Cell, above.Origin) is { Ground: { Surface: Surface.Room, Normal.Z: 1 } });
        Near(World.FreePlace(mover, above)!.Value.Origin.Z, 50.1, 0.01);
    }

    public void CastsMeetWallsAndBodies()
    {
        var behind = Shifted(Start, 0, -3, 1.2f);
        Expect(World.Cast(behind, 6 * Vector3.UnitY) is null && World.Cast(behind, 6 * Vector3.UnitY, 0, true, Player) is null);
        var hit = World.Cast(behind, 6 * Vector3.UnitY, meetsBodies: true)!.Value;
        Expect(hit.Obstacle.Body == Player.Id);
        Near(hit.Fraction, 0.42, 0.02);
        Expect(!World.LineOfSight(Shifted(Hall, 0, 0, 1), Shifted(Cellar, 0, 0, 1)));
    }

    public void MovesAreJudged()
    {
        using var mover = Mover.Of(Player);
        var skills = new Skills(100, 100);
        Expect(World.CheckMove(mover, skills, Start, Shifted(Start, 0, 3), 1).Verdict == Verdict.Possible);
        Expect(World.CheckMove(mover, skills, Start, Shifted(Start, 0, 25), 1) is { Verdict: Verdict.TooFast, Excess: > 10 });
    }

    public void ALongArcOutgrowsItsFirstBuffer()
    {
        using var ball = Mover.Sphere(0.2f);
        var flight = World.Arc(ball, Shifted(Start, 3, 0, 0.5f), new Vector3(0, 1, 10), out var path, dt: 0.01f);
        Expect(flight.End == FlightEnd.Landed && flight.Position.Equals(path.Last()));
        Near(path.Length, 210, 10);
    }

    public void ARouteIsFoundSavedAndChecked()
    {
        using var navigator = new Navigator(World, BodyDef.Human);
        Expect(navigator.Find(Hall, Cellar, out var waypoints) == Search.Found);
        using var found = new Route(Array.ConvertAll(waypoints, it => it.Position));
        var file = Path.Combine(Path.GetTempPath(), $"röute {Guid.NewGuid()}.af");
        File.WriteAllText(file, found.Format(RouteFormat.Af));
        using var read = Route.Read(file).Single();
        File.Delete(file);

        Expect(read is { Name: "nav0", Mode: RouteMode.Once } && navigator.Locate(read).Last().Cell == Cellar.Cell);
        Expect(navigator.Check(read).Count(leg => leg.Stuck == Stuck.No) == waypoints.Length - 1);
        using var straight = new Route(Hall, Shifted(Hall, -20, 0));
        Expect(navigator.Check(straight).Single() is { Stuck: Stuck.Blocked, To: 1, Gap: > 10, Obstacle.Surface: Surface.Room });
    }

    public void FixturesAreInTheWay()
    {
        var statue = new Fixture { Kind = FixtureKind.Object, Setup = Assets.HumanSetup, Position = Shifted(Start, 0, 5), Scale = 3 };
        using var navigator = new Navigator(World, BodyDef.Human, statue);
        Expect(navigator.Find(Start, Shifted(Start, 0, 10), out var waypoints) == Search.Found && waypoints.Length > 2);
    }

    public void AJumpNodeKeepsItsNumbers()
    {
        using var navigator = new Navigator(World, BodyDef.Human);
        var jump = navigator.AimJump(Start, Shifted(Start, 4, 0)).First();
        Expect(jump is { Gait: not Gait.Stand, Miss: < 0.5f, Milliseconds: > 0 and <= 1000 });
        Near(jump.Heading, 90, 1);

        var text = "uTank2 NAV 1.2\n1\n2\n9\n1\n2\n0.5\n0\n90\nTrue\n400\n4\n1\n2\n0.5\n0\n/say héllo\n";
        using var route = Route.Parse(System.Text.Encoding.UTF8.GetBytes(text)).Single();
        Expect(route.GetNodes()[0] is { Kind: NodeKind.Jump, East: 1, North: 2, Z: 120, Heading: 90, Shift: true, Milliseconds: 400 });
        Expect(route.NodeText(1) == "/say héllo" && route.Mode == RouteMode.Circular);
        Expect(route.GetUnjudged().Single() == 0);
    }
}
