using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;

namespace Sandtable.Interop
{
    /// <summary>
    /// Function pointers for our static callbacks. One delegate for each is kept for good, since a
    /// pointer does not keep it from the collector.
    /// </summary>
    static class Entry
    {
        // Delegates are equal if they call the same method.
        static readonly ConcurrentDictionary<object, object> Kept =
            new ConcurrentDictionary<object, object>();

        /// <summary>Null if the game has not set <paramref name="callback"/>.</summary>
        public static IntPtr For<T>(Delegate callback, T entry) => callback == null
            ? IntPtr.Zero
            : Marshal.GetFunctionPointerForDelegate((T)Kept.GetOrAdd(entry, (object)entry));
    }
}
