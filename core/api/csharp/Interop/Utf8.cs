using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Sandtable.Interop
{
    /// <summary>
    /// Reads the library's text. The same few names come on every tick, so each thread keeps the
    /// short strings that it has made, and they are no garbage.
    /// </summary>
    static class Utf8
    {
        const int LongestKept = 128;
        const int MostKept = 4096;

        [ThreadStatic] static Dictionary<ulong, (byte[] Bytes, string Text)> t_kept;

        /// <summary>Null gives "".</summary>
        public static string Read(IntPtr text)
        {
            if (text == IntPtr.Zero)
            {
                return "";
            }
            int length = 0;
            ulong hash = 14695981039346656037; // FNV-1a
            for (byte next; (next = Marshal.ReadByte(text, length)) != 0; ++length)
            {
                hash = unchecked((hash ^ next) * 1099511628211);
            }
            t_kept = t_kept ?? new Dictionary<ulong, (byte[], string)>();
            if (t_kept.TryGetValue(hash, out var kept) && Matches(kept.Bytes, text, length))
            {
                return kept.Text;
            }
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            string made = Encoding.UTF8.GetString(bytes);
            if (length <= LongestKept)
            {
                if (t_kept.Count == MostKept)
                {
                    t_kept.Clear();
                }
                t_kept[hash] = (bytes, made);
            }
            return made;
        }

        static bool Matches(byte[] bytes, IntPtr text, int length)
        {
            bool matches = bytes.Length == length;
            for (int index = 0; matches && index < length; ++index)
            {
                matches = bytes[index] == Marshal.ReadByte(text, index);
            }
            return matches;
        }
    }
}
