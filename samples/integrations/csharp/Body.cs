using System;
using System.Collections.Generic;
using Sandtable;

namespace Warehouse
{
    /// <summary>The game's own movement: straight from corner to corner, on a flat floor.</summary>
    sealed class Body
    {
        public ActorState State;

        Move m_move;
        MoveStatus m_outcome;
        Queue<Waypoint> m_corners = new Queue<Waypoint>();

        public Body Copy()
        {
            var copy = (Body)MemberwiseClone();
            copy.m_corners = new Queue<Waypoint>(m_corners);
            return copy;
        }

        public void Follow(Move move, List<Waypoint> path, MoveStatus outcome)
        {
            m_move = move;
            m_outcome = outcome;
            m_corners = new Queue<Waypoint>(path);
            bool hasWay = outcome == MoveStatus.Arrived || outcome == MoveStatus.Partial;
            State.Move = hasWay ? MoveStatus.Moving : outcome;
        }

        public void Stop() => State.Move = MoveStatus.Idle;

        public void Turn(Vector direction, double mostDegrees)
        {
            double most = mostDegrees * Math.PI / 180;
            double now = Math.Atan2(State.Forward.Z, State.Forward.X);
            double rest =
                Math.IEEERemainder(Math.Atan2(direction.Z, direction.X) - now, 2 * Math.PI);
            double next = now + Math.Clamp(rest, -most, most);
            State.Forward = new Vector(Math.Cos(next), 0, Math.Sin(next));
        }

        public void Walk(double seconds)
        {
            State.Velocity = new Vector();
            double stride = m_move.Speed * seconds;
            while (State.Move == MoveStatus.Moving && stride > 0)
            {
                if (m_corners.Count == 0 || WayLeft() <= m_move.StopDistance)
                {
                    State.Move = m_outcome;
                    State.Forward =
                        m_move.FinalFacing.Length > 0 ? m_move.FinalFacing : State.Forward;
                    return;
                }
                Vector leg = m_corners.Peek().Position - State.Position;
                if (leg.Length > stride)
                {
                    State.Forward = leg * (1 / leg.Length);
                    State.Position += State.Forward * stride;
                }
                else
                {
                    State.Position = m_corners.Dequeue().Position;
                }
                State.Velocity = State.Forward * m_move.Speed;
                stride -= leg.Length;
            }
        }

        double WayLeft()
        {
            double length = 0;
            Vector from = State.Position;
            foreach (Waypoint corner in m_corners)
            {
                length += (corner.Position - from).Length;
                from = corner.Position;
            }
            return length;
        }
    }
}
