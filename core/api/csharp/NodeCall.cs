using System;
using System.Runtime.InteropServices;
using Sandtable.Interop;
using static Sandtable.Interop.Native;

namespace Sandtable
{
    /// <summary>
    /// One call of a node for one actor. Once that call has returned, using it throws
    /// InvalidOperationException.
    /// </summary>
    public readonly struct NodeCall
    {
        readonly NodeFrame m_frame;
        readonly long m_serial;

        internal NodeCall(NodeFrame frame)
        {
            m_frame = frame;
            m_serial = frame.Serial;
        }

        public Actor Actor => Frame.Actor;
        public long Tick => Frame.Tick;
        public int ChildCount => Frame.ChildCount;

        NodeFrame Frame =>
            m_frame != null && m_frame.IsInnermost && m_frame.Serial == m_serial
                ? m_frame
                : throw new InvalidOperationException("This is not the node that is being called.");

        /// <summary>
        /// This use's own state. It is zeros as the node starts, and is saved with the run. Set
        /// Node.StateSize to make room for it.
        /// </summary>
        public ref T State<T>() where T : struct
        {
            Span<T> state = MemoryMarshal.Cast<byte, T>(Frame.State);
            if (state.IsEmpty)
            {
                throw new InvalidOperationException(
                    $"Set the node's StateSize to Node.SizeOf<{typeof(T).Name}>().");
            }
            return ref MemoryMarshal.GetReference(state);
        }

        public Value Read(string port)
        {
            using (Loan loan = Loan.Begin())
            {
                Check(st_read_port(Frame.Node, loan.Text(port), out st_value value));
                return Value.From(value);
            }
        }

        /// <summary>
        /// Not an input. Under ParallelFor, a string must be one that the run holds.
        /// </summary>
        public void Write(string port, Value value)
        {
            using (Loan loan = Loan.Begin())
            {
                st_value plain = value.ToNative(loan);
                Check(st_write_port(Frame.Node, loan.Text(port), ref plain));
            }
        }

        public Value[] ReadList(string port)
        {
            using (Loan loan = Loan.Begin())
            {
                IntPtr name = loan.Text(port);
                Check(st_read_list_port(Frame.Node, name, null, UIntPtr.Zero, out UIntPtr count));
                var items = new st_value[(int)count];
                Check(st_read_list_port(Frame.Node, name, items, count, out count));
                return Array.ConvertAll(items, Value.From);
            }
        }

        public void WriteList(string port, params Value[] items)
        {
            UIntPtr count = CountOf(items, nameof(items));
            using (Loan loan = Loan.Begin())
            {
                Check(st_write_list_port(Frame.Node, loan.Text(port), loan.Values(items), count));
            }
        }

        /// <summary>Where this actor knows another to be, if it does.</summary>
        public bool TryLocate(Actor other, out Vector position) =>
            Check(st_locate(Frame.Node, other, out position));

        /// <summary>
        /// From the Tick of a decorator or a composite. Children that are left running stop when it
        /// ends.
        /// </summary>
        public Status TickChild(int child)
        {
            Check(st_tick_child(Frame.Node, unchecked((uint)child), out Status status));
            return status;
        }

        public void StopChild(int child) =>
            Check(st_stop_child(Frame.Node, unchecked((uint)child)));
    }
}
