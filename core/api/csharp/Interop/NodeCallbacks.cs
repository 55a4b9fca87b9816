using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.CallingConvention;

namespace Sandtable.Interop
{
    /// <summary>Where the library enters one Node. One that throws has failed.</summary>
    sealed class NodeCallbacks
    {
        [UnmanagedFunctionPointer(Cdecl)] delegate Status TickEntry(IntPtr user, IntPtr node);
        [UnmanagedFunctionPointer(Cdecl)] delegate void NoticeEntry(IntPtr user, IntPtr node);

        readonly Node m_node;
        readonly Relay m_relay;

        NodeCallbacks(Node node, Relay relay)
        {
            m_node = node.Copy();
            m_relay = relay;
        }

        public static st_node_def Bind(IntPtr name, Node node, Relay relay) => new st_node_def
        {
            size = Native.SizeOf<st_node_def>(),
            name = name,
            state_size = (UIntPtr)unchecked((uint)node.StateSize),
            user = relay.Hold(new NodeCallbacks(node, relay)),
            tick = Entry.For<TickEntry>(node.Tick, Tick),
            start = Entry.For<NoticeEntry>(node.Start, Start),
            stop = Entry.For<NoticeEntry>(node.Stop, Stop)
        };

        [MonoPInvokeCallback(typeof(TickEntry))]
        static Status Tick(IntPtr user, IntPtr node)
        {
            var own = Relay.Held<NodeCallbacks>(user);
            try
            {
                using (NodeFrame frame = NodeFrame.Enter(node, own.m_node.StateSize))
                {
                    return own.m_node.Tick(new NodeCall(frame));
                }
            }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
            return Status.Failure;
        }

        [MonoPInvokeCallback(typeof(NoticeEntry))]
        static void Start(IntPtr user, IntPtr node)
        {
            var own = Relay.Held<NodeCallbacks>(user);
            own.Notify(own.m_node.Start, node);
        }

        [MonoPInvokeCallback(typeof(NoticeEntry))]
        static void Stop(IntPtr user, IntPtr node)
        {
            var own = Relay.Held<NodeCallbacks>(user);
            own.Notify(own.m_node.Stop, node);
        }

        void Notify(Action<NodeCall> notice, IntPtr node)
        {
            try
            {
                using (NodeFrame frame = NodeFrame.Enter(node, m_node.StateSize))
                {
                    notice(new NodeCall(frame));
                }
            }
            catch (Exception thrown) { m_relay.Keep(thrown); }
        }
    }
}
