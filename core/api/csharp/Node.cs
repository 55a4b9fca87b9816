using System;
using System.Runtime.InteropServices;

namespace Sandtable
{
    public enum Status { Success, Failure, Running }

    /// <summary>The code of one of the game's own nodes. Only Tick must be set.</summary>
    public sealed class Node
    {
        /// <summary>A condition gets no other call.</summary>
        public Func<NodeCall, Status> Tick { get; set; }
        /// <summary>Just before its first tick.</summary>
        public Action<NodeCall> Start { get; set; }
        /// <summary>If it is interrupted.</summary>
        public Action<NodeCall> Stop { get; set; }
        /// <summary>The bytes of NodeCall.State: at most 4,096. A condition has none.</summary>
        public int StateSize { get; set; }

        /// <summary>The StateSize for a struct, which must hold no reference.</summary>
        public static int SizeOf<T>() where T : struct =>
            MemoryMarshal.AsBytes(new Span<T>(new T[1])).Length;

        internal Node Copy() => (Node)MemberwiseClone();
    }
}
