namespace AcMotion.Tests;

public class Following : Scene
{
    private static FollowEvent NextEvent(Followers followers, Navigator navigator, World world)
    {
        for (var tick = 0; tick < 1800; tick++, world.Tick(1f / 30))
            if (followers.Update(navigator, world) is { Length: > 0 } events)
                return events[0];
        throw new Exception("a minute has passed with no event");
    }

    public void AFollowerAndItsSnapshotGetToTheCellarAlike()
    {
        using var navigator = new Navigator(World, BodyDef.Human);
        using var followers = new Followers();
        followers.GoTo(Player, Cellar);
        using var copies = followers.Clone();
        using var snapshot = World.Clone();
        Expect(NextEvent(followers, navigator, World) is { Kind: FollowEventKind.Arrived } && !followers.Has(Player));
        Expect(Player.Position.OffsetTo(Cellar).Length() < 0.6);
        Expect(NextEvent(copies, navigator, snapshot).Body == Player.Id && snapshot.Hash == World.Hash);
    }

    public void AFollowerSaysWhyItGaveUp()
    {
        using var navigator = new Navigator(World, BodyDef.Human);
        using var followers = new Followers();
        var prey = World.Spawn(BodyDef.Human, Hall);
        followers.GoTo(Player, prey);
        prey.Remove();
        var end = NextEvent(followers, navigator, World);
        Expect(end.GaveUp == GaveUp.TargetGone && followers.Describe(end) == "gave up: its target was removed");
    }

    public void ATripTakesAPortalUntilThatIsRemoved()
    {
        using var navigator = new Navigator(World, BodyDef.Human);
        using var followers = new Followers();
        var dungeon = World.Locate("0x01D90100 [10 -10 0.005]");
        var figure = new Fixture { Setup = Assets.HumanSetup, Position = Shifted(Start, 0, 8), Scale = 1 };
        var portal = navigator.AddPortal(figure, dungeon);
        navigator.SetMoves(portals: true);
        Expect(navigator.FindTrip(Start, dungeon, out var steps) == Search.Found);
        Expect(steps.Single(step => step.Via == Via.Portal).Fixture == portal);

        followers.GoTo(Player, dungeon);
        Expect(NextEvent(followers, navigator, World) is { Kind: FollowEventKind.UsePortal, Fixture: 0 });
        Expect(followers.GetCorners(Player).First().Cell == dungeon.Cell);
        followers.Stop(Player);
        navigator.RemoveFixture(portal);
        Expect(!followers.Has(Player) && navigator.FindTrip(Start, dungeon, out _) == Search.NoWay);
    }
}
