using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.CallingConvention;

namespace Sandtable.Interop
{
    /// <summary>
    /// Where the library enters a Host. A question that throws is answered with no.
    /// </summary>
    sealed class HostCallbacks
    {
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void ActorCreatedEntry(IntPtr user, [In] ref st_actor_info info);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void ActorDestroyedEntry(IntPtr user, Actor actor);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void ReadActorEntry(IntPtr user, Actor actor, ref ActorState state);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void MoveToEntry(IntPtr user, Actor actor, [In] ref Move move);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void StopMovingEntry(IntPtr user, Actor actor);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void FaceEntry(IntPtr user, Actor actor, [In] ref Vector direction,
            double turnRate);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void SteerEntry(IntPtr user, Actor actor, [In] ref Vector velocity,
            [In] ref Vector forward);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate byte LineOfSightEntry(IntPtr user, [In] ref Vector from, [In] ref Vector to,
            Actor viewer, Actor target);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate double SoundDistanceEntry(IntPtr user, [In] ref Vector from, [In] ref Vector to,
            double most);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate double PathCostEntry(IntPtr user, Actor actor, [In] ref Vector from,
            [In] ref Vector to);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate byte FloorAtEntry(IntPtr user, Actor actor, ref Vector point);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate byte RandomPointEntry(IntPtr user, Actor actor, double radius, uint seed,
            ref Vector point);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate byte PaintedValueEntry(IntPtr user, IntPtr layer, [In] ref Vector place,
            ref double value);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate byte CastRayEntry(IntPtr user, [In] ref Vector from, [In] ref Vector to,
            double radius, Actor except, ref Hit hit);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate byte OverlapsEntry(IntPtr user, Actor one, Actor other);

        readonly Host m_host;
        readonly Run m_run;
        readonly Relay m_relay;

        HostCallbacks(Host host, Run run, Relay relay)
        {
            m_host = host.Copy();
            m_run = run;
            m_relay = relay;
        }

        public static st_host Bind(Host host, Run run, Relay relay) => new st_host
        {
            size = Native.SizeOf<st_host>(),
            user = relay.Hold(new HostCallbacks(host, run, relay)),
            actor_created = Entry.For<ActorCreatedEntry>(host.ActorCreated, ActorCreated),
            actor_destroyed = Entry.For<ActorDestroyedEntry>(host.ActorDestroyed, ActorDestroyed),
            read_actor = Entry.For<ReadActorEntry>(host.ReadActor, ReadActor),
            move_to = Entry.For<MoveToEntry>(host.MoveTo, MoveTo),
            stop_moving = Entry.For<StopMovingEntry>(host.StopMoving, StopMoving),
            face = Entry.For<FaceEntry>(host.Face, Face),
            steer = Entry.For<SteerEntry>(host.Steer, Steer),
            line_of_sight = Entry.For<LineOfSightEntry>(host.LineOfSight, LineOfSight),
            sound_distance = Entry.For<SoundDistanceEntry>(host.SoundDistance, SoundDistance),
            path_cost = Entry.For<PathCostEntry>(host.PathCost, PathCost),
            floor_at = Entry.For<FloorAtEntry>(host.FloorAt, FloorAt),
            random_point = Entry.For<RandomPointEntry>(host.RandomPoint, RandomPoint),
            painted_value = Entry.For<PaintedValueEntry>(host.PaintedValue, PaintedValue),
            cast_ray = Entry.For<CastRayEntry>(host.CastRay, CastRay),
            overlaps = Entry.For<OverlapsEntry>(host.Overlaps, Overlaps)
        };

        [MonoPInvokeCallback(typeof(ActorCreatedEntry))]
        static void ActorCreated(IntPtr user, ref st_actor_info info)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { own.m_host.ActorCreated(own.m_run, new ActorInfo(ref info)); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(ActorDestroyedEntry))]
        static void ActorDestroyed(IntPtr user, Actor actor)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { own.m_host.ActorDestroyed(actor); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(ReadActorEntry))]
        static void ReadActor(IntPtr user, Actor actor, ref ActorState state)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { own.m_host.ReadActor(actor, ref state); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(MoveToEntry))]
        static void MoveTo(IntPtr user, Actor actor, ref Move move)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { own.m_host.MoveTo(actor, move); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(StopMovingEntry))]
        static void StopMoving(IntPtr user, Actor actor)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { own.m_host.StopMoving(actor); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(FaceEntry))]
        static void Face(IntPtr user, Actor actor, ref Vector direction, double turnRate)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { own.m_host.Face(actor, direction, turnRate); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(SteerEntry))]
        static void Steer(IntPtr user, Actor actor, ref Vector velocity, ref Vector forward)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { own.m_host.Steer(actor, velocity, forward); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(LineOfSightEntry))]
        static byte LineOfSight(IntPtr user, ref Vector from, ref Vector to, Actor viewer,
            Actor target)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { return Native.ByteOf(own.m_host.LineOfSight(from, to, viewer, target)); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(SoundDistanceEntry))]
        static double SoundDistance(IntPtr user, ref Vector from, ref Vector to, double most)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { return own.m_host.SoundDistance(from, to, most); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
            return -1;
        }

        [MonoPInvokeCallback(typeof(PathCostEntry))]
        static double PathCost(IntPtr user, Actor actor, ref Vector from, ref Vector to)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { return own.m_host.PathCost(actor, from, to); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
            return -1;
        }

        [MonoPInvokeCallback(typeof(FloorAtEntry))]
        static byte FloorAt(IntPtr user, Actor actor, ref Vector point)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { return Answer(own.m_host.FloorAt(actor, point), ref point); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(RandomPointEntry))]
        static byte RandomPoint(IntPtr user, Actor actor, double radius, uint seed,
            ref Vector point)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { return Answer(own.m_host.RandomPoint(actor, radius, seed), ref point); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(PaintedValueEntry))]
        static byte PaintedValue(IntPtr user, IntPtr layer, ref Vector place, ref double value)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { return Answer(own.m_host.PaintedValue(Utf8.Read(layer), place), ref value); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(CastRayEntry))]
        static byte CastRay(IntPtr user, ref Vector from, ref Vector to, double radius,
            Actor except, ref Hit hit)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { return Answer(own.m_host.CastRay(from, to, radius, except), ref hit); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(OverlapsEntry))]
        static byte Overlaps(IntPtr user, Actor one, Actor other)
        {
            var own = Relay.Held<HostCallbacks>(user);
            try { return Native.ByteOf(own.m_host.Overlaps(one, other)); }
            catch (Exception thrown) { own.m_relay.Keep(thrown); }
            return 0;
        }

        static byte Answer<T>(T? answer, ref T given) where T : struct
        {
            given = answer ?? given;
            return Native.ByteOf(answer.HasValue);
        }
    }
}
