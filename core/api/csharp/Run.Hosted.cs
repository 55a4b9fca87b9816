using System;
using System.Collections.Generic;
using Sandtable.Interop;
using static Sandtable.Interop.Native;

namespace Sandtable
{
    public sealed partial class Run
    {
        [ThreadStatic] static Waypoint[] t_waypoints;

        /// <summary>The game moves the actors. With no host, the brains have no world.</summary>
        public static Run Hosted(Bundle bundle, Setup setup = null, Host host = null) =>
            new Run(bundle, setup, (Run run, Loan loan, ref st_run_def def) =>
            {
                st_host callbacks = HostCallbacks.Bind(host ?? new Host(), run, run.m_relay);
                return st_create_hosted(ref def, ref callbacks, out run.m_handle);
            });

        /// <summary>The next order of the latest step, if any is left.</summary>
        public bool PollOrder(out Order order)
        {
            var plain = new st_order { size = SizeOf<st_order>() };
            bool isThere = Check(st_poll_order(Handle, ref plain));
            order = new Order(plain);
            return isThere;
        }

        /// <summary>
        /// Fills the list with the actor's way on the exported navmesh, beginning at
        /// <paramref name="from"/>, and gives how the move would end: Arrived, or why not. The way
        /// leads right to the goal: stopping short of it is for the game.
        /// </summary>
        public MoveStatus FindPath(Actor actor, Vector from, Move move, List<Waypoint> path)
        {
            if (path == null)
            {
                throw new ArgumentNullException(nameof(path));
            }
            Waypoint[] points = t_waypoints ?? (t_waypoints = new Waypoint[64]);
            Check(st_find_path(Handle, actor, ref from, ref move, points, (UIntPtr)points.Length,
                out UIntPtr count, out MoveStatus outcome));
            if ((int)count > points.Length)
            {
                t_waypoints = new Waypoint[2 * (int)count];
                return FindPath(actor, from, move, path);
            }
            path.Clear();
            for (int index = 0; index < (int)count; ++index)
            {
                path.Add(points[index]);
            }
            return outcome;
        }
    }
}
