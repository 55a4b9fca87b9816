using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Sandtable.Interop;
using static Sandtable.Interop.Native;

namespace Sandtable
{
    /// <summary>
    /// A bundle being played, by one thread at a time. It must be disposed of. What a callback
    /// throws comes out of the call that led to it, once that is complete.
    /// </summary>
    public sealed partial class Run : IDisposable
    {
        readonly Relay m_relay = new Relay();
        ulong m_handle;

        delegate int Creator(Run run, Loan loan, ref st_run_def def);

        Run(Bundle bundle, Setup setup, Creator create)
        {
            try
            {
                using (Loan loan = Loan.Begin())
                {
                    st_run_def def = Define(bundle, setup ?? new Setup(), loan);
                    int result = create(this, loan, ref def);
                    // The handle is set early, for the callbacks, and is void after a failure.
                    m_handle = result < 0 ? 0 : m_handle;
                    m_relay.Finish(result);
                }
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        /// <summary>How many ticks have run.</summary>
        public long Tick => Info.tick;
        /// <summary>Call Step this many times a second.</summary>
        public int TickRate => Info.tick_rate;
        /// <summary>Its id, or "".</summary>
        public string Level => Utf8.Read(Info.level);

        ulong Handle => m_handle != 0 ? m_handle : throw new ObjectDisposedException(nameof(Run));

        st_run_info Info
        {
            get
            {
                var info = new st_run_info { size = SizeOf<st_run_info>() };
                Check(st_get_run(Handle, ref info));
                return info;
            }
        }

        /// <summary>One tick.</summary>
        public void Step() => m_relay.Finish(st_step(Handle));

        /// <summary>Of all its state.</summary>
        public ulong Hash()
        {
            Check(st_hash(Handle, out ulong hash));
            return hash;
        }

        /// <summary>The names of the custom nodes that run their stand-ins.</summary>
        public List<string> UnboundNodes()
        {
            var names = new List<string>();
            while (Check(st_get_unbound(Handle, (UIntPtr)names.Count, out IntPtr name)))
            {
                names.Add(Utf8.Read(name));
            }
            return names;
        }

        public byte[] Save()
        {
            Check(st_save(Handle, out IntPtr bytes, out UIntPtr size));
            var saved = new byte[(int)size];
            Marshal.Copy(bytes, saved, 0, saved.Length);
            return saved;
        }

        /// <summary>
        /// This run must have the bundle, the level and the nodes of the saved one.
        /// </summary>
        public void Load(byte[] saved) =>
            m_relay.Finish(st_load(Handle, saved, CountOf(saved, nameof(saved))));

        /// <summary>
        /// Goes on under another export of the project. A node keeps its state if its id, type and
        /// ancestors are unchanged, and is otherwise stopped.
        /// </summary>
        public void Reload(Bundle bundle) => m_relay.Finish(st_reload(Handle, HandleOf(bundle)));

        /// <summary>
        /// Writes each step to a file that the editor can follow. Null stops that.
        /// </summary>
        public void Trace(string file)
        {
            using (Loan loan = Loan.Begin())
            {
                Check(st_trace(Handle, loan.Text(file)));
            }
        }

        /// <summary>It calls no callback, and cannot be called from one.</summary>
        public void Dispose()
        {
            if (m_handle != 0)
            {
                Check(st_end(m_handle));
                m_handle = 0;
            }
            m_relay.Release();
        }

        static ulong HandleOf(Bundle bundle) =>
            (bundle ?? throw new ArgumentNullException(nameof(bundle))).Handle;

        st_run_def Define(Bundle bundle, Setup setup, Loan loan)
        {
            var nodes = new List<st_node_def>();
            foreach (KeyValuePair<string, Node> node in setup.Nodes)
            {
                IntPtr name = loan.Text(node.Key);
                nodes.Add(NodeCallbacks.Bind(name, node.Value ?? new Node(), m_relay));
            }
            var def = new st_run_def
            {
                size = SizeOf<st_run_def>(),
                bundle = HandleOf(bundle),
                level = loan.Text(setup.Level),
                seed = setup.Seed,
                nodes = loan.Pin(nodes.ToArray()),
                node_count = (UIntPtr)nodes.Count,
                allow_stand_ins = ByteOf(setup.AllowStandIns)
            };
            ParallelCallback.Bind(ref def, setup.ParallelFor, m_relay);
            return def;
        }
    }
}
