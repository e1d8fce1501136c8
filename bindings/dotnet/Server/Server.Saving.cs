using System.IO;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using AcMotion;

namespace Sample;

// The file holds the server's own fields as they lie in memory, then the library's saved states, then a checksum.
// A navigator is only a cache. The constructor gives the bodies the same ids in every run.
internal sealed partial class Server
{
    private delegate void BytesAction(Span<byte> bytes);

    private void ForEachField(BytesAction action)
    {
        action(MemoryMarshal.AsBytes(new Span<Tally>(ref tally)));
        action(MemoryMarshal.AsBytes(monsters.AsSpan()));
        action(MemoryMarshal.AsBytes(doors.AsSpan()));
        action(MemoryMarshal.AsBytes(playerVelocities.AsSpan()));
    }

    public void Save(string path)
    {
        var bytes = new MemoryStream();
        var to = new BinaryWriter(bytes);
        ForEachField(field => to.Write(field));
        foreach (var state in (byte[][])[world.Save(), followers.Save(), .. referees.Select(referee => referee.Save())])
        {
            to.Write(state.Length);
            to.Write(state);
        }
        to.Write(SHA256.HashData(bytes.ToArray()));

        // A crash leaves the old file or the new one, and never half of one.
        using (var file = File.Create(path + ".new"))
        {
            bytes.WriteTo(file);
            file.Flush(flushToDisk: true);
        }
        File.Move(path + ".new", path, overwrite: true);
    }

    public void Load(string path)
    {
        var bytes = File.ReadAllBytes(path);
        var end = Math.Max(bytes.Length - SHA256.HashSizeInBytes, 0);
        if (!bytes.AsSpan(end).SequenceEqual(SHA256.HashData(bytes.AsSpan(0, end))))
            throw new InvalidDataException($"{path} is cut short, damaged, or not a state of this server");

        var from = new BinaryReader(new MemoryStream(bytes));
        byte[] NextState() => from.ReadBytes(from.ReadInt32());
        ForEachField(from.BaseStream.ReadExactly);
        world.Load(NextState());
        followers.Load(NextState());
        for (var player = 0; player < PlayerCount; player++)
        {
            referees[player].Dispose();
            referees[player] = Referee.FromSaved(NextState());
        }
    }
}
