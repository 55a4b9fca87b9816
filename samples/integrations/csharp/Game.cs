using System;
using System.Collections.Generic;
using System.Linq;
using Sandtable;

namespace Warehouse
{
    /// <summary>
    /// Owns the bodies and their health. Sight and hearing are left to the exported level.
    /// </summary>
    sealed class Game : IDisposable
    {
        readonly List<Waypoint> m_path = new List<Waypoint>();
        Dictionary<Actor, Body> m_bodies = new Dictionary<Actor, Body>();

        public Game(Bundle bundle)
        {
            Run = Run.Hosted(bundle, new Setup { Seed = 1 }, new Host
            {
                ActorCreated = (run, info) =>
                    m_bodies[info.Actor] = new Body { State = info.State },
                ActorDestroyed = actor => m_bodies.Remove(actor),
                ReadActor = (Actor actor, ref ActorState state) => state = m_bodies[actor].State,
                MoveTo = MoveTo,
                StopMoving = actor => m_bodies[actor].Stop(),
                Face = (actor, direction, rate) =>
                    m_bodies[actor].Turn(direction, rate / Run.TickRate)
            });
        }

        public Run Run { get; }

        public bool IsAlive(Actor actor) => m_bodies.ContainsKey(actor);

        public void Step()
        {
            Run.Step();
            while (Run.PollOrder(out Order order))
            {
                if (order.Kind == OrderKind.Shot && IsAlive(order.Actor))
                {
                    Strike(order);
                }
            }
            double seconds = 1.0 / Run.TickRate;
            foreach (Body body in m_bodies.Values)
            {
                body.Walk(seconds);
            }
        }

        /// <summary>A save has two halves: the run's bytes, and all that the game owns.</summary>
        public SavedGame Save() => new SavedGame { Brains = Run.Save(), Bodies = CopyOf(m_bodies) };

        public void Load(SavedGame saved)
        {
            Run.Load(saved.Brains);
            m_bodies = CopyOf(saved.Bodies);
        }

        public void Dispose() => Run.Dispose();

        static Dictionary<Actor, Body> CopyOf(Dictionary<Actor, Body> bodies) =>
            bodies.ToDictionary(pair => pair.Key, pair => pair.Value.Copy());

        void MoveTo(Actor actor, Move move)
        {
            Body body = m_bodies[actor];
            MoveStatus outcome = Run.FindPath(actor, body.State.Position, move, m_path);
            body.Follow(move, m_path, outcome);
        }

        // The only weapon is a baton, so a shot hits whoever has health and is within its range.
        void Strike(Order shot)
        {
            Vector from = m_bodies[shot.Actor].State.Position;
            foreach (Actor actor in Run.Actors())
            {
                Body body = m_bodies[actor];
                if (body.State.Health > 0 && (body.State.Position - from).Length <= shot.Range)
                {
                    body.State.Health -= shot.Amount;
                    Run.Damage(actor, shot.Amount, shot.Actor);
                    if (body.State.Health <= 0)
                    {
                        Run.DestroyActor(actor);
                    }
                }
            }
        }
    }

    sealed class SavedGame
    {
        public byte[] Brains;
        public Dictionary<Actor, Body> Bodies;
    }
}
