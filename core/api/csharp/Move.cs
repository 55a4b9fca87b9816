using System.Runtime.InteropServices;

namespace Sandtable
{
    public enum MoveStatus
    {
        Idle,
        Moving,
        Arrived,
        /// <summary>It got as near as it could.</summary>
        Partial,
        Unreachable,
        /// <summary>The actor or the goal is nowhere that it could walk.</summary>
        OffMesh,
        OutOfBudget,
        Stuck
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Move
    {
        public Vector Goal;
        /// <summary>Already held to the actor's top speed.</summary>
        public double Speed;
        /// <summary>It has arrived when this much of the way is left.</summary>
        public double StopDistance;
        /// <summary>The direction to turn to on arriving, or zeros.</summary>
        public Vector FinalFacing;
        byte m_allowPartial;

        /// <summary>If there is no way, go as near as possible.</summary>
        public bool AllowPartial
        {
            get { return m_allowPartial != 0; }
            set { m_allowPartial = value ? (byte)1 : (byte)0; }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Waypoint
    {
        public readonly Vector Position;
        readonly byte m_byLink;

        public Waypoint(Vector position, bool byLink = false)
        {
            Position = position;
            m_byLink = byLink ? (byte)1 : (byte)0;
        }

        /// <summary>It is reached by a jump, a ladder or a teleport.</summary>
        public bool ByLink => m_byLink != 0;
    }
}
