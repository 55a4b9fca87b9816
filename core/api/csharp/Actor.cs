using System.Runtime.InteropServices;
using Sandtable.Interop;

namespace Sandtable
{
    /// <summary>An actor's number. None is used twice in a run.</summary>
    public enum Actor : uint { Nobody }

    [StructLayout(LayoutKind.Sequential)]
    public struct ActorState
    {
        /// <summary>Of its feet.</summary>
        public Vector Position;
        /// <summary>A direction. Its upward part is passed over.</summary>
        public Vector Forward;
        public Vector Velocity;
        public double Health;
        /// <summary>Of its latest move. A result lasts until the next move or stop.</summary>
        public MoveStatus Move;
    }

    /// <summary>Id, Archetype, Team and Graph are ids, or "" for none.</summary>
    public readonly struct ActorInfo
    {
        internal ActorInfo(ref st_actor_info info)
        {
            Actor = info.actor;
            Result = info.result;
            Name = Utf8.Read(info.name);
            Id = Utf8.Read(info.id);
            Archetype = Utf8.Read(info.archetype);
            Team = Utf8.Read(info.team);
            Graph = Utf8.Read(info.graph);
            State = info.state;
        }

        public Actor Actor { get; }
        /// <summary>Of its graph's root on its latest think.</summary>
        public Status Result { get; }
        public string Name { get; }
        public string Id { get; }
        public string Archetype { get; }
        public string Team { get; }
        public string Graph { get; }
        public ActorState State { get; }
    }
}
