using System.Runtime.InteropServices;
using System.Text;

namespace AcMotion;

/// <summary>A call into the engine failed.</summary>
public sealed class AcMotionException : Exception
{
    internal AcMotionException(Status status, string message) : base(message) => Status = status;

    /// <summary>The kind of failure.</summary>
    public Status Status { get; }
}

internal abstract class Handle() : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    internal static T Adopt<T>(IntPtr raw) where T : Handle, new()
    {
        var adopted = new T();
        adopted.SetHandle(raw);
        return adopted;
    }
}

internal static partial class Native
{
    private const string Library = "acmotion_ffi";

    internal static void Check(this Status status)
    {
        if (status != Status.Ok)
            throw new AcMotionException(status, Text(acm_last_error()));
    }

    // In `acm_call(out var x).Then(x)`, the call has written x before it is read.
    internal static T Then<T>(this Status status, T answer)
    {
        status.Check();
        return answer;
    }

    internal static T? Then<T>(this Status status, bool found, T answer) where T : struct =>
        status.Then(found) ? answer : null;

    internal static byte[] Utf8(string text)
    {
        if (text is null)
            throw new ArgumentNullException(nameof(text));
        if (text.IndexOf('\0') >= 0)
            throw new ArgumentException("The text holds a zero character.", nameof(text));
        return Encoding.UTF8.GetBytes(text + '\0');
    }

    internal static string Text(IntPtr start)
    {
        var length = 0;
        while (Marshal.ReadByte(start, length) != 0)
            length++;
        var bytes = new byte[length];
        Marshal.Copy(start, bytes, 0, length);
        return Encoding.UTF8.GetString(bytes);
    }

    internal static string Text(Func<Buffer<byte>, Status> fill)
    {
        var bytes = Buffer<byte>.Read(128, fill);
        return Encoding.UTF8.GetString(bytes, 0, bytes.Length - 1);
    }

    internal static nuint Count<T>(T[]? items) => (nuint)(items?.Length ?? 0);

    /// <summary>The length of a list, from a call that was given no room for it.</summary>
    internal static int Length(this Status status, nuint count) => (int)(status == Status.ShortBuffer ? count : status.Then(count));

#if !NETFRAMEWORK
    private static ref byte Start<T>(ReadOnlySpan<T> items) where T : struct => ref MemoryMarshal.GetReference(MemoryMarshal.AsBytes(items));

    private static ref byte Start<T>(Span<T> items) where T : struct => ref Start((ReadOnlySpan<T>)items);
#endif
}

/// <summary>An array for the library to fill, which grows until the list fits.</summary>
internal sealed class Buffer<T>
{
    internal T[] Items = [];
    internal nuint Count;

    internal nuint Capacity => (nuint)Items.Length;

    /// <summary>Guess 0 for a cheap call, and plenty for one that is slow to repeat.</summary>
    internal static T[] Read(int guess, Func<Buffer<T>, Status> fill)
    {
        var buffer = new Buffer<T> { Items = guess == 0 ? [] : new T[guess] };
        Status status;
        while ((status = fill(buffer)) == Status.ShortBuffer)
            buffer.Items = new T[buffer.Count];
        status.Check();
        Array.Resize(ref buffer.Items, (int)buffer.Count);
        return buffer.Items;
    }
}
