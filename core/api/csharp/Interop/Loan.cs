using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Sandtable.Interop
{
    /// <summary>
    /// The text and the arrays that one call lends to the library. Calls nest by way of callbacks,
    /// so each thread has a stack of spare loans, and text makes no garbage.
    /// </summary>
    sealed class Loan : IDisposable
    {
        [ThreadStatic] static Loan t_spare;

        readonly List<IntPtr> m_blocks = new List<IntPtr>();
        readonly List<GCHandle> m_pins = new List<GCHandle>();
        byte[] m_bytes = new byte[256];
        Loan m_nextSpare;

        Loan() { }

        public static Loan Begin()
        {
            Loan loan = t_spare ?? new Loan();
            t_spare = loan.m_nextSpare;
            return loan;
        }

        public IntPtr Text(string text)
        {
            if (text == null)
            {
                return IntPtr.Zero;
            }
            if (text.Contains('\0'))
            {
                throw new ArgumentException("Text cannot hold U+0000, where C would cut it short.");
            }
            int size = Encoding.UTF8.GetByteCount(text) + 1;
            if (m_bytes.Length < size)
            {
                m_bytes = new byte[size];
            }
            m_bytes[Encoding.UTF8.GetBytes(text, 0, text.Length, m_bytes, 0)] = 0;
            IntPtr block = Marshal.AllocHGlobal(size);
            m_blocks.Add(block);
            Marshal.Copy(m_bytes, 0, block, size);
            return block;
        }

        public IntPtr Pin(Array items)
        {
            if (items == null)
            {
                return IntPtr.Zero;
            }
            GCHandle pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            m_pins.Add(pin);
            return pin.AddrOfPinnedObject();
        }

        public st_value[] Values(Value[] values)
        {
            var items = new st_value[values.Length];
            for (int index = 0; index < items.Length; ++index)
            {
                items[index] = values[index].ToNative(this);
            }
            return items;
        }

        public IntPtr Overrides(Override[] overrides)
        {
            var items = new st_override[overrides.Length];
            for (int index = 0; index < items.Length; ++index)
            {
                items[index].name = Text(overrides[index].Name);
                items[index].value = overrides[index].Value.ToNative(this);
            }
            return Pin(items);
        }

        public void Dispose()
        {
            m_blocks.ForEach(block => Marshal.FreeHGlobal(block));
            m_blocks.Clear();
            m_pins.ForEach(pin => pin.Free());
            m_pins.Clear();
            m_nextSpare = t_spare;
            t_spare = this;
        }
    }
}
