using System;
using System.Runtime.InteropServices;

namespace Sandtable.Interop
{
    /// <summary>
    /// What a NodeCall refers to. A thread has one for each depth of nodes that tick their
    /// children, and uses it again, so a call makes no garbage.
    /// </summary>
    sealed class NodeFrame : IDisposable
    {
        // Marshal.PtrToStructure would box.
        static readonly int ActorOffset = OffsetOf(nameof(st_node.actor));
        static readonly int ChildCountOffset = OffsetOf(nameof(st_node.child_count));
        static readonly int TickOffset = OffsetOf(nameof(st_node.tick));
        static readonly int StateOffset = OffsetOf(nameof(st_node.state));

        [ThreadStatic] static NodeFrame t_innermost;

        NodeFrame m_outer, m_inner;
        // A copy, since safe code cannot refer into the library's memory.
        byte[] m_state = Array.Empty<byte>();
        int m_stateSize;

        NodeFrame() { }

        public IntPtr Node { get; private set; }
        /// <summary>Tells this call from the frame's earlier ones.</summary>
        public long Serial { get; private set; }
        public bool IsInnermost => this == t_innermost;

        public Actor Actor => (Actor)Marshal.ReadInt32(Node, ActorOffset);
        public int ChildCount => Marshal.ReadInt32(Node, ChildCountOffset);
        public long Tick => Marshal.ReadInt64(Node, TickOffset);
        public Span<byte> State => new Span<byte>(m_state, 0, m_stateSize);

        public static NodeFrame Enter(IntPtr node, int stateSize)
        {
            NodeFrame outer = t_innermost ?? new NodeFrame();
            NodeFrame frame = outer.m_inner ?? (outer.m_inner = new NodeFrame { m_outer = outer });
            if (frame.m_state.Length < stateSize)
            {
                frame.m_state = new byte[stateSize];
            }
            if (stateSize > 0)
            {
                Marshal.Copy(Marshal.ReadIntPtr(node, StateOffset), frame.m_state, 0, stateSize);
            }
            frame.m_stateSize = stateSize;
            frame.Node = node;
            ++frame.Serial;
            return t_innermost = frame;
        }

        public void Dispose()
        {
            t_innermost = m_outer;
            if (m_stateSize > 0)
            {
                Marshal.Copy(m_state, 0, Marshal.ReadIntPtr(Node, StateOffset), m_stateSize);
            }
        }

        static int OffsetOf(string member) => (int)Marshal.OffsetOf<st_node>(member);
    }
}
