using System;
using Sandtable.Interop;
using static Sandtable.Interop.Native;

namespace Sandtable
{
    /// <summary>An export, read and checked. Its runs go on once it is disposed of.</summary>
    public sealed class Bundle : IDisposable
    {
        ulong m_handle;

        Bundle(ulong handle)
        {
            m_handle = handle;
        }

        internal ulong Handle =>
            m_handle != 0 ? m_handle : throw new ObjectDisposedException(nameof(Bundle));

        public static Bundle Open(string file)
        {
            using (Loan loan = Loan.Begin())
            {
                Check(st_bundle_open(loan.Text(file), out ulong handle));
                return new Bundle(handle);
            }
        }

        /// <summary>From the file's bytes, such as those of a Unity TextAsset.</summary>
        public static Bundle Parse(byte[] bytes)
        {
            Check(st_bundle_parse(bytes, CountOf(bytes, nameof(bytes)), out ulong handle));
            return new Bundle(handle);
        }

        /// <summary>
        /// Reads any of it by a JSON Pointer, such as "/levels/0/cell_size". A number is a float,
        /// null is none, and a list or an object is the int that counts its members.
        /// </summary>
        public Value Get(string path)
        {
            using (Loan loan = Loan.Begin())
            {
                Check(st_bundle_get(Handle, loan.Text(path), out st_value value));
                return Value.From(value);
            }
        }

        /// <summary>A list of three numbers, as a point in the game's space.</summary>
        public Vector GetPoint(string path)
        {
            using (Loan loan = Loan.Begin())
            {
                Check(st_bundle_get_point(Handle, loan.Text(path), out Vector point));
                return point;
            }
        }

        public void Dispose()
        {
            if (m_handle != 0)
            {
                Check(st_bundle_close(m_handle));
                m_handle = 0;
            }
        }
    }
}
