using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Sandtable.Interop
{
    /// <summary>
    /// Holds one run's callbacks for the library, and carries what they throw round it.
    /// </summary>
    sealed class Relay
    {
        readonly List<GCHandle> m_held = new List<GCHandle>();
        ExceptionDispatchInfo m_thrown;

        /// <summary>What the library knows as `user`.</summary>
        public IntPtr Hold(object target)
        {
            GCHandle handle = GCHandle.Alloc(target);
            m_held.Add(handle);
            return GCHandle.ToIntPtr(handle);
        }

        public static T Held<T>(IntPtr user) => (T)GCHandle.FromIntPtr(user).Target;

        public void Release()
        {
            m_held.ForEach(handle => handle.Free());
            m_held.Clear();
        }

        /// <summary>Only the first is kept, since those after it are likely its effects.</summary>
        public void Keep(Exception thrown) =>
            Interlocked.CompareExchange(ref m_thrown, ExceptionDispatchInfo.Capture(thrown), null);

        /// <summary>Checks the result of a function that may call back.</summary>
        public void Finish(int result)
        {
            // A busy run is still in the outer call, whose exception this is.
            if (result != (int)ErrorCode.Busy)
            {
                Interlocked.Exchange(ref m_thrown, null)?.Throw();
            }
            Native.Check(result);
        }
    }
}
