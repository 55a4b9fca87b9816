using Sandtable.Interop;
using static Sandtable.Interop.Native;

namespace Sandtable
{
    public sealed partial class Run
    {
        /// <summary>
        /// Brains hear it when they next think. To nobody, it goes to everyone but the sender, or
        /// only to <paramref name="team"/>. It may be a built-in event.
        /// </summary>
        public void SendEvent(string name, Actor to = Actor.Nobody, Value payload = default(Value),
            Actor from = Actor.Nobody, string team = null)
        {
            using (Loan loan = Loan.Begin())
            {
                var sent = new st_event
                {
                    name = loan.Text(name),
                    actor = to,
                    other = from,
                    payload = payload.ToNative(loan)
                };
                Check(st_send_event(Handle, ref sent, loan.Text(team)));
            }
        }

        /// <summary>The source's own team ignores it.</summary>
        public void MakeNoise(Vector place, double range, Actor source = Actor.Nobody) =>
            Check(st_make_noise(Handle, ref place, range, source));

        /// <summary>
        /// Raises Damaged, and lets the actor feel who did it. In a hosted run its health is the
        /// game's.
        /// </summary>
        public void Damage(Actor actor, double amount, Actor by = Actor.Nobody) =>
            m_relay.Finish(st_damage(Handle, actor, amount, by));

        /// <summary>The next event of the latest step, if any is left.</summary>
        public bool PollEvent(out RunEvent happened)
        {
            var plain = new st_event();
            bool isThere = Check(st_poll_event(Handle, ref plain));
            happened = new RunEvent(plain);
            return isThere;
        }

        /// <summary>The next line of the latest step's log, if any is left.</summary>
        public bool PollLog(out LogLine line)
        {
            var plain = new st_log_line { size = SizeOf<st_log_line>() };
            bool isThere = Check(st_poll_log(Handle, ref plain));
            line = new LogLine(plain);
            return isThere;
        }
    }
}
