using System;
using System.Runtime.InteropServices;
using System.Threading;
using static System.Runtime.InteropServices.CallingConvention;

namespace Sandtable.Interop
{
    /// <summary>Where the library enters Setup.ParallelFor.</summary>
    sealed class ParallelCallback
    {
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void SpreadEntry(IntPtr user, UIntPtr count, IntPtr task, IntPtr context);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void NativeTask(IntPtr context, UIntPtr index);

        readonly Action<int, Action<int>> m_parallelFor;
        readonly Relay m_relay;

        ParallelCallback(Action<int, Action<int>> parallelFor, Relay relay)
        {
            m_parallelFor = parallelFor;
            m_relay = relay;
        }

        public static void Bind(ref st_run_def def, Action<int, Action<int>> parallelFor,
            Relay relay)
        {
            def.parallel_for = Entry.For<SpreadEntry>(parallelFor, Spread);
            def.user = relay.Hold(new ParallelCallback(parallelFor, relay));
        }

        [MonoPInvokeCallback(typeof(SpreadEntry))]
        static void Spread(IntPtr user, UIntPtr count, IntPtr task, IntPtr context)
        {
            var own = Relay.Held<ParallelCallback>(user);
            try
            {
                using (var batch = new Batch((int)count, task, context))
                {
                    own.m_parallelFor((int)count, index => batch.RunNext());
                }
            }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
        }

        /// <summary>
        /// Deals out the indices itself. So every task runs once, and before the library goes on,
        /// even if the game's loop throws, skips some or does not wait.
        /// </summary>
        sealed class Batch : IDisposable
        {
            readonly int m_count;
            readonly NativeTask m_task;
            readonly IntPtr m_context;
            int m_begun, m_done;

            public Batch(int count, IntPtr task, IntPtr context)
            {
                m_count = count;
                m_task = Marshal.GetDelegateForFunctionPointer<NativeTask>(task);
                m_context = context;
            }

            public void RunNext()
            {
                int index = Interlocked.Increment(ref m_begun) - 1;
                if (index < m_count)
                {
                    m_task(m_context, (UIntPtr)index);
                    Interlocked.Increment(ref m_done);
                }
            }

            public void Dispose()
            {
                while (Volatile.Read(ref m_begun) < m_count)
                {
                    RunNext();
                }
                while (Volatile.Read(ref m_done) < m_count)
                {
                    Thread.Yield();
                }
            }
        }
    }
}
