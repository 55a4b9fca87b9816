using System;
using System.Collections.Generic;
using Sandtable.Interop;
using static Sandtable.Interop.Native;

namespace Sandtable
{
    public sealed partial class Run
    {
        /// <summary>With a null archetype, it has only its overrides.</summary>
        public Actor CreateActor(string archetype, Vector position = default(Vector),
            Vector forward = default(Vector), params Override[] overrides)
        {
            using (Loan loan = Loan.Begin())
            {
                var def = new st_actor_def
                {
                    size = SizeOf<st_actor_def>(),
                    archetype = loan.Text(archetype),
                    position = position,
                    forward = forward,
                    override_count = CountOf(overrides, nameof(overrides)),
                    overrides = loan.Overrides(overrides)
                };
                m_relay.Finish(st_create_actor(Handle, ref def, out Actor actor));
                return actor;
            }
        }

        /// <summary>Its graph is stopped first.</summary>
        public void DestroyActor(Actor actor) => m_relay.Finish(st_destroy_actor(Handle, actor));

        public void OverrideActor(Actor actor, params Override[] overrides)
        {
            UIntPtr count = CountOf(overrides, nameof(overrides));
            using (Loan loan = Loan.Begin())
            {
                m_relay.Finish(st_override_actor(Handle, actor, loan.Overrides(overrides), count));
            }
        }

        public void SwapBrain(Actor actor, string graph)
        {
            using (Loan loan = Loan.Begin())
            {
                m_relay.Finish(st_swap_brain(Handle, actor, loan.Text(graph)));
            }
        }

        public ActorInfo GetActor(Actor actor)
        {
            var info = new st_actor_info { size = SizeOf<st_actor_info>() };
            Check(st_get_actor(Handle, actor, ref info));
            return new ActorInfo(ref info);
        }

        public Actor FindActor(string name)
        {
            using (Loan loan = Loan.Begin())
            {
                Check(st_find_actor(Handle, loan.Text(name), out Actor actor));
                return actor;
            }
        }

        /// <summary>
        /// Those that are alive, in order. They may be made and destroyed on the way.
        /// </summary>
        public IEnumerable<Actor> Actors()
        {
            Actor actor = Actor.Nobody;
            while (Check(st_next_actor(Handle, ref actor)))
            {
                yield return actor;
            }
        }

        /// <summary>
        /// Whether a node or a state of that name is running in its brain. Some graph must have it.
        /// </summary>
        public bool IsRunning(Actor actor, string node)
        {
            using (Loan loan = Loan.Begin())
            {
                Check(st_is_running(Handle, actor, loan.Text(node), out byte answer));
                return answer != 0;
            }
        }
    }
}
