#if SANDTABLE_RUNTIME
using System;
using Sandtable.Interop;
using static Sandtable.Interop.Native;

namespace Sandtable
{
    public sealed partial class Run
    {
        /// <summary>
        /// Sandtable moves the actors, with its crowd and physics. Each plugin is what a library's
        /// st_plugin_entry gives, and must outlive the run.
        /// </summary>
        public static Run World(Bundle bundle, Setup setup = null, params IntPtr[] plugins) =>
            new Run(bundle, setup, (Run run, Loan loan, ref st_run_def def) =>
                st_create_world(ref def, plugins, CountOf(plugins, nameof(plugins)),
                    out run.m_handle));

        /// <summary>With no <paramref name="forward"/>, it keeps its facing.</summary>
        public void Teleport(Actor actor, Vector position, Vector forward = default(Vector)) =>
            m_relay.Finish(st_teleport(Handle, actor, ref position, ref forward));

        /// <summary>A key or a click, which is taken as the next step begins.</summary>
        /// <param name="key">As the project's controls name it: "W", "shift", "left_click".</param>
        /// <param name="isReleased">Rather than pressed.</param>
        /// <param name="place">Where the pointer is.</param>
        /// <param name="target">Who is under the pointer.</param>
        /// <param name="units">Those that are selected.</param>
        public void GiveInput(string key, bool isReleased = false, Vector place = default(Vector),
            Actor target = Actor.Nobody, Actor[] units = null)
        {
            // Not every runtime will pin an array of enums.
            uint[] numbers = Array.ConvertAll(units ?? Array.Empty<Actor>(), unit => (uint)unit);
            using (Loan loan = Loan.Begin())
            {
                var input = new st_input
                {
                    size = SizeOf<st_input>(),
                    key = loan.Text(key),
                    is_released = ByteOf(isReleased),
                    pointer = place,
                    target = target,
                    units = loan.Pin(numbers),
                    unit_count = (UIntPtr)numbers.Length
                };
                Check(st_give_input(Handle, ref input));
            }
        }
    }
}
#endif
