using System.Collections.Generic;
using AcMotion;

namespace Sample;

internal sealed partial class Server : IDisposable
{
    private const int Rate = 30, HouseCount = 3, PlayerCount = 6, MonsterCount = 200;
    private const float NoticeRange = 20, ChaseRange = 25, ShootingGap = 4, ArrowSpeed = 25;
    private const int ThinkEvery = 15, ReloadTicks = 3 * Rate, OpenTicks = 3 * Rate;

    /// <summary>Times are in ticks.</summary>
    private struct Monster
    {
        /// <summary>The index of a player, or -1.</summary>
        public int Target;
        public int LoadedAt;
        /// <summary>The body of its arrow in flight, or 0.</summary>
        public ulong Arrow;
    }

    private struct Door
    {
        /// <summary>0 unless it was opened.</summary>
        public int ShutsAt;
        public bool WasEthereal;
    }

    private struct Tally
    {
        public int Ticks, Reports, Refusals, Chases, DoorsOpened, Shots, Hits;
    }

    private readonly World world;
    private readonly Navigator navigator;
    private readonly Followers followers = new();
    private readonly Referee[] referees = new Referee[PlayerCount];
    private readonly Clients clients;

    private readonly Monster[] monsters = new Monster[MonsterCount];
    private readonly Door[] doors = new Door[HouseCount];
    private readonly Vector3[] playerVelocities = new Vector3[PlayerCount];
    private Tally tally;

    /// <summary>The doors, then the players, then the monsters.</summary>
    private readonly ulong[] ids = new ulong[HouseCount + PlayerCount + MonsterCount];
    private readonly Dictionary<ulong, int> monsterOf = [];

    // What the loop reads into.
    private readonly BodyState[] states = new BodyState[HouseCount + PlayerCount + MonsterCount];
    private readonly Event[] events = new Event[16 * MonsterCount];
    private readonly FollowEvent[] followEvents = new FollowEvent[MonsterCount];
    private readonly Nearby[] nearby = new Nearby[MonsterCount];
    private readonly byte[] packet = new byte[1024];
    private readonly BodyDef arrow = new(BodyKind.Missile, Town.ArrowSetup) { IsFixed = true };

    public Server(Assets assets)
    {
        world = new World(assets);
        clients = new Clients(world, PlayerCount);
        var door = new BodyDef(BodyKind.Object, Town.DoorSetup) { MotionTable = Town.DoorMotions, IsFixed = true, HasGravity = false };
        var monster = new BodyDef(BodyKind.Creature, Town.MonsterSetup) { MotionTable = Town.MonsterMotions };
        var player = BodyDef.Human with { Skills = new Skills(run: 100, jump: 100) };

        navigator = new Navigator(world, monster);
        for (var house = 0; house < HouseCount; house++)
        {
            var place = world.Locate(Town.Houses[house].Door);
            ids[house] = world.Spawn(door, place).Id;
            navigator.AddFixture(new Fixture { Kind = FixtureKind.Door, Setup = door.Setup, Position = place, Scale = 1 });
        }
        for (var index = 0; index < PlayerCount; index++)
        {
            var body = world.Spawn(player, clients.StartOf(index));
            using var mover = Mover.Of(body);
            (ids[HouseCount + index], referees[index]) = (body.Id, new Referee(mover, player.Skills, 0, body.Position));
        }
        for (var index = 0; index < MonsterCount; index++)
        {
            var (house, spot) = (index % HouseCount, index / HouseCount);
            var place = Town.Houses[house].Yard + new Vector3(spot % 8, spot / 8, 0) * 2.5f;
            var id = world.Spawn(monster, clients.StartOf(house) with { Origin = place }).Id;
            (ids[HouseCount + PlayerCount + index], monsterOf[id], monsters[index].Target) = (id, index, -1);
        }
        for (var house = 0; house < HouseCount; house++)
            navigator.Prepare(monster, clients.StartOf(house), ChaseRange);
    }

    public int Ticks => tally.Ticks;

    private Body PlayerBody(int player) => world[ids[HouseCount + player]];

    private Body MonsterBody(int monster) => world[ids[HouseCount + PlayerCount + monster]];

    private ref Position PlayerPlace(int player) => ref states[HouseCount + player].Position;

    private ref Position MonsterPlace(int monster) => ref states[HouseCount + PlayerCount + monster].Position;

    public void RunUntil(int lastTick)
    {
        for (; Ticks < lastTick; tally.Ticks++)
        {
            world.GetStates(ids, states);
            for (var door = 0; door < HouseCount; door++)
                WatchDoor(door);
            var player = Ticks % PlayerCount;
            HearFrom(player);
            WakeMonstersNear(player);
            for (var monster = Ticks % ThinkEvery; monster < MonsterCount; monster += ThinkEvery)
                Think(monster);
            SteerMonsters();
            world.Tick(1f / Rate);
            LandArrows();
        }
    }

    private void Open(int door)
    {
        if (doors[door].ShutsAt != 0)
            return;
        world[ids[door]].Press(Motion.On);
        doors[door].ShutsAt = Ticks + OpenTicks;
        tally.DoorsOpened++;
    }

    private void WatchDoor(int index)
    {
        ref var door = ref doors[index];
        if (door.ShutsAt != 0 && door.ShutsAt == Ticks)
        {
            world[ids[index]].Press(Motion.Off);
            door.ShutsAt = 0;
        }
        // A door turns solid only once its doorway is empty.
        if (door.WasEthereal && !states[index].IsEthereal)
            foreach (var referee in referees)
                referee.DoorClosed(world.Time, world[ids[index]]);
        door.WasEthereal = states[index].IsEthereal;
    }

    private void HearFrom(int player)
    {
        var (house, before) = (player % HouseCount, PlayerPlace(player));
        var length = clients.Report(player, Ticks, before, states[house], packet, out var usesDoor);
        if (usesDoor)
            Open(house);

        var (report, now) = (WireMessage.Decode(packet.AsSpan(0, length)), world.Time);
        var ruling = referees[player].Judge(world, now, report.Position);
        tally.Reports++;
        if (!ruling.IsAccepted)
        {
            // A real server would now send the client this position.
            referees[player].Teleport(now, ruling.Position);
            tally.Refusals++;
        }
        PlayerBody(player).SetPosition(ruling.Position);
        PlayerPlace(player) = ruling.Position;
        playerVelocities[player] = before.OffsetTo(ruling.Position) * (Rate / PlayerCount);
    }

    private void WakeMonstersNear(int player)
    {
        foreach (var near in nearby.AsSpan(0, world.GetBodiesNear(PlayerPlace(player), NoticeRange, nearby, KindFlags.Creatures)))
        {
            var monster = monsterOf[near.Body];
            if (monsters[monster].Target >= 0 || !Sees(monster, player))
                continue;
            monsters[monster].Target = player;
            followers.GoTo(world[near.Body], PlayerBody(player), ShootingGap);
            tally.Chases++;
        }
    }

    private static Position Raised(Position feet, float metres) => feet with { Origin = feet.Origin + new Vector3(0, 0, metres) };

    private Position EyesOf(int monster) => Raised(MonsterPlace(monster), 0.5f);

    private Position ChestOf(int player) => Raised(PlayerPlace(player), 1.3f);

    /// <summary>Walls, shut doors and other monsters hide a player.</summary>
    private bool Sees(int monster, int player)
    {
        var eyes = EyesOf(monster);
        var hit = world.Cast(eyes, eyes.OffsetTo(ChestOf(player)), meetsBodies: true, ignored: MonsterBody(monster));
        return hit?.Obstacle.Body == PlayerBody(player).Id;
    }

    private void Think(int index)
    {
        ref var monster = ref monsters[index];
        if (Ticks >= monster.LoadedAt)
            RemoveArrow(ref monster);
        if (monster.Target < 0)
            return;
        if (Clients.LevelLength(MonsterPlace(index).OffsetTo(PlayerPlace(monster.Target))) > ChaseRange)
        {
            followers.Stop(MonsterBody(index));
            monster.Target = -1;
        }
        else if (Ticks >= monster.LoadedAt && Sees(index, monster.Target)
            && Shot.Solve(Trajectory.Arc, ArrowSpeed, EyesOf(index), ChestOf(monster.Target), playerVelocities[monster.Target]) is { } shot)
        {
            var body = world.Spawn(arrow with { AimedAt = PlayerBody(monster.Target).Id }, EyesOf(index));
            body.SetVelocity(shot.Velocity);
            (monster.Arrow, monster.LoadedAt) = (body.Id, Ticks + ReloadTicks);
            tally.Shots++;
        }
    }

    private void SteerMonsters()
    {
        foreach (ref var news in followEvents.AsSpan(0, followers.Update(navigator, world, followEvents)))
        {
            if (news.Kind == FollowEventKind.OpenDoor)
                Open(news.Fixture);
            if (news.Kind == FollowEventKind.GaveUp)
                monsters[monsterOf[news.Body]].Target = -1;
        }
    }

    private void LandArrows()
    {
        foreach (ref var happened in events.AsSpan(0, world.GetEvents(events)))
        {
            if (happened.Kind is not (EventKind.Touched or EventKind.HitMap) || monsterOf.ContainsKey(happened.Body))
                continue;
            foreach (ref var monster in monsters.AsSpan())
            {
                if (monster.Arrow != happened.Body)
                    continue;
                if (ids.AsSpan(HouseCount, PlayerCount).Contains(happened.Other))
                    tally.Hits++;
                RemoveArrow(ref monster);
            }
        }
    }

    private void RemoveArrow(ref Monster monster)
    {
        if (monster.Arrow != 0)
            world[monster.Arrow].Remove();
        monster.Arrow = 0;
    }

    public override string ToString() =>
        $"tick {Ticks}: {tally.Reports} reports, {tally.Refusals} refused, {tally.Chases} chases, {tally.DoorsOpened} doors opened, "
        + $"{tally.Shots} shots, {tally.Hits} hits, hash {world.Hash:x16}";

    public void Dispose()
    {
        foreach (var owned in (IDisposable[])[.. referees, clients, followers, navigator, world])
            owned.Dispose();
    }
}
