#if !NETFRAMEWORK
namespace AcMotion.Tests;

public class Serving : Scene
{
    private Body Monster(Position at) => World.Spawn(BodyDef.Human with { Kind = BodyKind.Creature }, at);

    private static bool Told(Event[] events, Body body, EventKind kind, Body other) =>
        events.Count(it => it.Body == body.Id && it.Kind == kind && it.Other == other.Id) == 1;

    public void TheNearestComeFirst()
    {
        Body far = Monster(Shifted(Start, 9, 0)), near = Monster(Shifted(Start, 0, -4));

        Expect(World.GetBodiesNear(Start, 10).Select(it => it.Body).SequenceEqual([Player.Id, near.Id, far.Id]));
        Span<Nearby> found = new Nearby[3];
        Expect(World.GetBodiesNear(Start, 5, found, KindFlags.Creatures | KindFlags.Objects) == 1 && found[0].Body == near.Id);
        Near(found[0].Distance, 4, 0.01);
        Near(Player.GapTo(near), 4 - 2 * Player.State.Radius, 0.01);
        Expect(Throws<AcMotionException>(() => World.GetBodiesNear(Start, 10, new Nearby[2])).Status == Status.ShortBuffer);
    }

    public void AnObserverSeesLosesAndForgets()
    {
        var monster = Monster(Hall);
        Player.SetObserver();
        Expect(Player.CanSee(monster) && Told(Wait(World, 0.1f), Player, EventKind.Saw, monster));
        Expect(monster.GetObservers() is [{ IsInSight: true } seer] && seer.Body == Player.Id);

        foreach (var (place, kind) in new[] { (Dungeon, EventKind.LostSight), (Hall, EventKind.SawAgain), (Dungeon, EventKind.LostSight) })
        {
            monster.Teleport(place);
            Expect(Told(Wait(World, 0.1f), Player, kind, monster));
        }
        Expect(!Player.CanSee(monster) && Player.GetKnown() is [{ IsInSight: false }]);
        Expect(Told(Wait(World, 26), Player, EventKind.Forgot, monster) && Player.GetKnown(new Sighting[1]) == 0);
    }

    private Position Dungeon => World.Locate("0x01D90100 [10 -10 0.005]");

    public void APortalIsToldOfWhoIsPlacedInIt()
    {
        var portal = World.Spawn(BodyDef.Human with { Kind = BodyKind.Object, IsEthereal = true }, Hall);
        portal.SetReportsTouches(true);
        Player.Teleport(Hall);
        Expect(Told(Wait(World, 1), portal, EventKind.TouchBegan, Player) && Player.Overlaps(portal));
        Player.Teleport(Start);
        Expect(Told(Wait(World, 1), portal, EventKind.TouchEnded, Player) && !Player.Overlaps(portal));
    }

    public void AnArrowLeadsAWalker()
    {
        Player.MeasureVelocity();
        Player.Press(Motion.WalkForward, Hold.Walk);
        Wait(World, 1.5f);
        var bow = Shifted(Start, 12, 0, 1.5f);
        var shot = Shot.Solve(Trajectory.Arc, 25, bow, Shifted(Player.Position, 0, 0, 1.2f), Player.RealVelocity!.Value)!.Value;
        var arrow = World.Spawn(new BodyDef(BodyKind.Missile, Assets.HumanSetup) { Scale = 0.1f }, bow);
        arrow.SetVelocity(shot.Velocity);
        arrow.SetAimedAt(Player);

        Expect(arrow.Activity.AimedAt == Player.Id && arrow.Activity.Flags == BodyFlags.InFlight && arrow.RealVelocity is null);
        Expect(Told(Wait(World, shot.Seconds + 0.1f), arrow, EventKind.Touched, Player));
        Expect(Shot.Solve(Trajectory.Arc, 5, bow, Start) is null);
    }

    public void AWaveLastsAsLongAsItsTableSays()
    {
        var seconds = Assets.TimeMotion(Assets.HumanMotionTable, Motion.NonCombat, Motion.Ready, Motion.Wave, 2, out var hooks)!.Value;
        Near(hooks[^1].Seconds, seconds, 0);
        Expect(Assets.TimeMotion(Assets.HumanMotionTable, Motion.NonCombat, Motion.Ready, Motion.Wave, 2, new TimedHook[16], out var count) == seconds);
        Expect(count == hooks.Length);
        Expect(Assets.TimeMotion(Assets.HumanMotionTable, Motion.Magic, Motion.Ready, Motion.Wave, 2, out hooks) is null && hooks.Length == 0);

        Player.Press(Motion.Wave, speed: 2);
        World.Tick(seconds - 0.01f);
        Expect(Player.Activity.Flags.HasFlag(BodyFlags.Busy) && Player.GetActions() is [{ Motion: Motion.Wave, Speed: 2 }]);
        World.Tick(0.02f);
        Expect(!Player.Activity.Flags.HasFlag(BodyFlags.Busy) && Player.GetActions(new MotionAction[1]) == 0);
    }

    public void SleepersKeepTheirGoalsAndKeys()
    {
        var monster = Monster(Shifted(Start, 0, 9));
        monster.MoveTo(Player);
        Player.Press(Motion.WalkForward, Hold.Run);
        Player.SetAsleep(true);
        World.SetLandblockAsleep(0xA9B4, true);
        var before = (Player.State.Frame, monster.Position.Rotation);
        Wait(World, 1);

        Expect((Player.State.Frame, monster.Position.Rotation) == before && World.IsLandblockAsleep(0xA9B4));
        Expect(monster.Activity.GoalBody == Player.Id && Player.Activity.Flags.HasFlag(BodyFlags.Asleep));
        Expect(Player.Activity.Keys.Forward is { Motion: Motion.WalkForward, Hold: Hold.Run });
        World.SetLandblockAsleep(0xA9B4, false);
        Expect(Wait(World, 8).Any(it => it.Body == monster.Id && it.Kind == EventKind.Arrived));
    }

    public void AClosedHouseLetsInItsGuests()
    {
        var house = World.HouseAt(Hall.Cell)!.Value;
        foreach (var guests in new ulong[]?[] { [], [Player.Id], null })
        {
            World.SetHouseGuests(house, guests);
            Player.Teleport(World.Locate("0xA9B40025 [108 100.5 50.005]"));
            Player.Sweep(new Vector3(0, 6, 0));
            Expect(World.HouseAt(Player.Position.Cell) is null == guests is []);
        }
    }
}
#endif
