using System;
using Sandtable.Interop;
using static Sandtable.Interop.Native;

namespace Sandtable
{
    public sealed partial class Run
    {
        /// <summary>Also reads built-in values, such as "suspicion" and "enemy".</summary>
        public Value GetKey(Actor actor, string name) => GetKey(KeyAddress.Of(actor, name));

        public Value GetKey(KeyAddress key)
        {
            using (Loan loan = Loan.Begin())
            {
                st_key address = key.ToNative(loan);
                Check(st_get_key(Handle, ref address, out st_value value));
                return Value.From(value);
            }
        }

        public void SetKey(Actor actor, string name, Value value) =>
            SetKey(KeyAddress.Of(actor, name), value);

        public void SetKey(KeyAddress key, Value value)
        {
            using (Loan loan = Loan.Begin())
            {
                st_key address = key.ToNative(loan);
                st_value plain = value.ToNative(loan);
                Check(st_set_key(Handle, ref address, ref plain));
            }
        }

        public Value[] GetList(KeyAddress key)
        {
            using (Loan loan = Loan.Begin())
            {
                st_key address = key.ToNative(loan);
                Check(st_get_list(Handle, ref address, null, UIntPtr.Zero, out UIntPtr count));
                var items = new st_value[(int)count];
                Check(st_get_list(Handle, ref address, items, count, out count));
                return Array.ConvertAll(items, Value.From);
            }
        }

        public void SetList(KeyAddress key, params Value[] items)
        {
            UIntPtr count = CountOf(items, nameof(items));
            using (Loan loan = Loan.Begin())
            {
                st_key address = key.ToNative(loan);
                Check(st_set_list(Handle, ref address, loan.Values(items), count));
            }
        }

        /// <summary>Of a data component, such as a stock.</summary>
        public Value GetField(Actor actor, string field)
        {
            using (Loan loan = Loan.Begin())
            {
                Check(st_get_field(Handle, actor, loan.Text(field), out st_value value));
                return Value.From(value);
            }
        }

        public void SetField(Actor actor, string field, Value value)
        {
            using (Loan loan = Loan.Begin())
            {
                st_value plain = value.ToNative(loan);
                Check(st_set_field(Handle, actor, loan.Text(field), ref plain));
            }
        }
    }
}
