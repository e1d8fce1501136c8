using static AcMotion.Native;

namespace AcMotion;

/// <summary>Places to go to and things to do, in order, as VTank and metaf keep them.</summary>
public sealed class Route : IDisposable
{
    internal readonly RouteHandle Handle;

    private Route(RouteHandle handle) => Handle = handle;

    /// <summary>A route that goes once through some positions.</summary>
    public Route(params Position[] positions) => acm_route_through(positions, Count(positions), out Handle).Check();

    /// <summary>Reads the routes in a <c>.nav</c>, <c>.af</c> or <c>.met</c> file.</summary>
    public static Route[] Read(string path) => Adopt(b => acm_route_read(Utf8(path), b.Items, b.Capacity, out b.Count));

    /// <summary>Reads the routes in the bytes of such a file.</summary>
    public static Route[] Parse(byte[] file) => Adopt(b => acm_route_parse(file, Count(file), b.Items, b.Capacity, out b.Count));

    /// <summary>Its name within a meta or an <c>.af</c> file. That of a <c>.nav</c> file is empty.</summary>
    public string Name => Text(b => acm_route_name(Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>What the bot does at the end.</summary>
    public RouteMode Mode => acm_route_mode(Handle, out var mode).Then(mode);

    /// <summary>Its steps, in order.</summary>
    public Node[] GetNodes() => Buffer<Node>.Read(0, b => acm_route_nodes(Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>The spell, the chat line or the object's name of a node.</summary>
    public string NodeText(uint index) => Text(b => acm_route_node_text(Handle, index, b.Items, b.Capacity, out b.Count));

    /// <summary>For each leg that no check can judge, such as one through a portal, the index of the node at fault.</summary>
    public uint[] GetUnjudged() => Buffer<uint>.Read(0, b => acm_route_unjudged(Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>The text of a file that holds the route.</summary>
    public string Format(RouteFormat format) => Text(b => acm_route_format(Handle, format, b.Items, b.Capacity, out b.Count));

    /// <inheritdoc/>
    public void Dispose() => Handle.Dispose();

    private static Route[] Adopt(Func<Buffer<IntPtr>, Status> fill) =>
        Array.ConvertAll(Buffer<IntPtr>.Read(256, fill), raw => new Route(AcMotion.Handle.Adopt<RouteHandle>(raw)));
}
