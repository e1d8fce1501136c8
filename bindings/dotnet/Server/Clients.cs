using AcMotion;

namespace Sample;

/// <summary>
/// Stands in for the players' clients. Each walks in and out of a house, and reports five times a second.
/// The last one cheats: it runs four times as fast, and does not stop at a shut door.
/// </summary>
internal sealed class Clients(World world, int count) : IDisposable
{
    private const float Stride = 0.8f, DoorReach = 2.5f;
    private const int TicksEachWay = 300;

    private readonly Mover mover = Mover.Human();
    private readonly Position[][] ends = [.. Town.Houses.Select(house => new[] { world.Locate(house.Outside), world.Locate(house.Inside) })];

    /// <summary>The first player of each house starts outside it, and the second inside.</summary>
    public Position StartOf(int player) => EndOf(player, 0);

    private Position EndOf(int player, int trips) => ends[player % ends.Length][(player / ends.Length + trips) % 2];

    public static float LevelLength(Vector3 way) => MathF.Sqrt(way.X * way.X + way.Y * way.Y);

    /// <summary>Writes the message with a player's next position, and returns its length.</summary>
    public int Report(int player, int tick, Position at, in BodyState door, Span<byte> packet, out bool usesDoor)
    {
        var cheats = player == count - 1;
        var way = at.OffsetTo(EndOf(player, tick / TicksEachWay + 1));
        var (left, stride) = (LevelLength(way), cheats ? 4 * Stride : Stride);
        usesDoor = !cheats && !door.IsEthereal && LevelLength(at.OffsetTo(door.Position)) < DoorReach;
        if (!usesDoor && left > Stride)
            at = world.Resolve(mover, at, way * MathF.Min(stride / left, 1)).Position;
        return new WireMessage { Kind = MessageKind.AutonomousPosition, Position = at, Contact = true }.Encode(packet);
    }

    public void Dispose() => mover.Dispose();
}
