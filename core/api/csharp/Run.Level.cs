using System;
using Sandtable.Interop;
using static Sandtable.Interop.Native;

namespace Sandtable
{
    public sealed partial class Run
    {
        /// <summary>
        /// Works the doors, bridges and links of that name, from the next step on.
        /// </summary>
        public void SetDoor(string door, DoorChange change)
        {
            using (Loan loan = Loan.Begin())
            {
                Check(st_set_door(Handle, loan.Text(door), change));
            }
        }

        /// <summary>Of the first of that name.</summary>
        public DoorInfo GetDoor(string door)
        {
            using (Loan loan = Loan.Begin())
            {
                var info = new st_door_info { size = SizeOf<st_door_info>() };
                Check(st_get_door(Handle, loan.Text(door), ref info));
                return new DoorInfo(info);
            }
        }

        /// <summary>For the override "patrol.route".</summary>
        /// <param name="name">It must be new.</param>
        /// <param name="points">At least one.</param>
        /// <param name="waits">In seconds, one for each point.</param>
        /// <param name="goesBack">The same way, rather than from the last to the first.</param>
        public void AddRoute(string name, Vector[] points, double[] waits = null,
            bool goesBack = false)
        {
            UIntPtr count = CountOf(points, nameof(points));
            if (waits != null && waits.Length != points.Length)
            {
                throw new ArgumentException("Give one wait for each point.", nameof(waits));
            }
            using (Loan loan = Loan.Begin())
            {
                var def = new st_route_def
                {
                    size = SizeOf<st_route_def>(),
                    name = loan.Text(name),
                    points = loan.Pin(points),
                    point_count = count,
                    waits = loan.Pin(waits),
                    goes_back = ByteOf(goesBack)
                };
                Check(st_add_route(Handle, ref def));
            }
        }

        /// <summary>Makes an actor that has only Slots. Destroy it to take them away.</summary>
        /// <param name="tag">What Claim nodes ask for.</param>
        /// <param name="position">Of the middle of the row.</param>
        /// <param name="forward">The way that they face.</param>
        /// <param name="count">Side by side.</param>
        /// <param name="queue">How many can wait their turn.</param>
        /// <param name="spacing">0 for a metre.</param>
        public Actor AddSlots(string tag, Vector position, Vector forward = default(Vector),
            int count = 1, int queue = 0, double spacing = 0)
        {
            using (Loan loan = Loan.Begin())
            {
                var def = new st_slots_def
                {
                    size = SizeOf<st_slots_def>(),
                    tag = loan.Text(tag),
                    position = position,
                    forward = forward,
                    count = count,
                    queue = queue,
                    spacing = spacing
                };
                m_relay.Finish(st_add_slots(Handle, ref def, out Actor made));
                return made;
            }
        }
    }
}
