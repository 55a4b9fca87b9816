using System;
using System.Runtime.InteropServices;

namespace Sandtable
{
    /// <summary>
    /// The game's side of a hosted run. Set any of it, before the run is made. A question that is
    /// left null is put to the exported level.
    /// </summary>
    public sealed class Host
    {
        public delegate void ActorReader(Actor actor, ref ActorState state);
        public delegate void FaceOrder(Actor actor, Vector direction, double turnRate);
        public delegate void SteerOrder(Actor actor, Vector velocity, Vector forward);
        public delegate bool SightQuestion(Vector from, Vector to, Actor viewer, Actor target);
        public delegate double SoundQuestion(Vector from, Vector to, double most);
        public delegate double PathQuestion(Actor actor, Vector from, Vector to);
        public delegate Vector? FloorQuestion(Actor actor, Vector point);
        public delegate Vector? RandomQuestion(Actor actor, double radius, uint seed);
        public delegate double? PaintQuestion(string layer, Vector place);
        public delegate Hit? RayQuestion(Vector from, Vector to, double radius, Actor except);

        /// <summary>
        /// For placed actors too, before Run.Hosted returns: hence the run. Run.Load does not call
        /// it.
        /// </summary>
        public Action<Run, ActorInfo> ActorCreated { get; set; }
        /// <summary>Run.Load does not call it.</summary>
        public Action<Actor> ActorDestroyed { get; set; }
        /// <summary>
        /// For each actor, as a step begins. The state comes as the run last knew it, so a move is
        /// Moving from MoveTo until this says otherwise.
        /// </summary>
        public ActorReader ReadActor { get; set; }

        // After all have thought, in actor order.

        /// <summary>Replaces any move that is under way. Without it, every move fails.</summary>
        public Action<Actor, Move> MoveTo { get; set; }
        public Action<Actor> StopMoving { get; set; }
        /// <summary>For this tick: turn that way at up to so many degrees a second.</summary>
        public FaceOrder Face { get; set; }
        /// <summary>For this tick: this velocity and facing, unless a move is under way.</summary>
        public SteerOrder Steer { get; set; }

        // Questions. Under Setup.ParallelFor, several threads ask at once.

        /// <summary>
        /// Between two eyes. The bodies of the viewer and the target do not count.
        /// </summary>
        public SightQuestion LineOfSight { get; set; }
        /// <summary>
        /// The length of the way round whatever blocks sound. Below 0, or above the most, it is
        /// unheard.
        /// </summary>
        public SoundQuestion SoundDistance { get; set; }
        /// <summary>As a length of plain floor. Below 0 if there is no way.</summary>
        public PathQuestion PathCost { get; set; }
        /// <summary>Where the actor could stand, at the point or just beside it, or null.</summary>
        public FloorQuestion FloorAt { get; set; }
        /// <summary>
        /// One that it can walk to, or null. The same seed must give the same point.
        /// </summary>
        public RandomQuestion RandomPoint { get; set; }
        /// <summary>
        /// A number, 0 or 1 for a bool, the place of an enum's option, or null if it is unpainted.
        /// </summary>
        public PaintQuestion PaintedValue { get; set; }
        /// <summary>The first thing that a ball of this radius meets, or null.</summary>
        public RayQuestion CastRay { get; set; }
        /// <summary>Whether their bodies cut into each other. Without it, none do.</summary>
        public Func<Actor, Actor, bool> Overlaps { get; set; }

        internal Host Copy() => (Host)MemberwiseClone();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        /// <summary>Nobody, for the level.</summary>
        public Actor Actor;
        public Vector Position;
        public Vector Normal;
    }
}
