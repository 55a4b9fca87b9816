using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.CallingConvention;

namespace Sandtable.Interop
{
    /// <summary>
    /// The functions of sandtable.h. Every argument is blittable, so that Mono, IL2CPP and .NET
    /// have nothing to convert: text is a pointer, a bool a byte, and a handle its id.
    /// </summary>
    static class Native
    {
#if SANDTABLE_RUNTIME
        const string Library = "sandtable_runtime";
#else
        const string Library = "sandtable_agents";
#endif

        /// <summary>False for ST_EMPTY. It throws for a failure.</summary>
        public static bool Check(int result) => result >= 0
            ? result == 0
            : throw new SandtableException(
                (ErrorCode)result, Utf8.Read(st_error_message()), Utf8.Read(st_error_path()));

        public static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf<T>();

        public static UIntPtr CountOf(Array items, string name) =>
            (UIntPtr)(items ?? throw new ArgumentNullException(name)).Length;

        public static byte ByteOf(bool truth) => truth ? (byte)1 : (byte)0;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr st_error_message();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr st_error_path();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr st_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_bundle_open(IntPtr file, out ulong bundle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_bundle_parse(byte[] bytes, UIntPtr size, out ulong bundle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_bundle_close(ulong bundle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_bundle_get(ulong bundle, IntPtr pointer, out st_value value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_bundle_get_point(ulong bundle, IntPtr pointer,
            out Vector point);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_read_port(IntPtr node, IntPtr port, out st_value value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_write_port(IntPtr node, IntPtr port, ref st_value value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_read_list_port(IntPtr node, IntPtr port,
            [Out] st_value[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_write_list_port(IntPtr node, IntPtr port, st_value[] items,
            UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_locate(IntPtr node, Actor other, out Vector position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_tick_child(IntPtr node, uint child, out Status status);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_stop_child(IntPtr node, uint child);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_create_hosted(ref st_run_def def, ref st_host host,
            out ulong run);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_end(ulong run);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_step(ulong run);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_get_run(ulong run, ref st_run_info info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_hash(ulong run, out ulong hash);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_get_unbound(ulong run, UIntPtr index, out IntPtr name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_save(ulong run, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_load(ulong run, byte[] bytes, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_reload(ulong run, ulong bundle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_trace(ulong run, IntPtr file);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_create_actor(ulong run, ref st_actor_def def, out Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_destroy_actor(ulong run, Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_override_actor(ulong run, Actor actor, IntPtr overrides,
            UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_swap_brain(ulong run, Actor actor, IntPtr graph);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_get_actor(ulong run, Actor actor, ref st_actor_info info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_find_actor(ulong run, IntPtr name, out Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_next_actor(ulong run, ref Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_is_running(ulong run, Actor actor, IntPtr node,
            out byte answer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_get_key(ulong run, ref st_key key, out st_value value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_set_key(ulong run, ref st_key key, ref st_value value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_get_list(ulong run, ref st_key key, [Out] st_value[] items,
            UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_set_list(ulong run, ref st_key key, st_value[] items,
            UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_get_field(ulong run, Actor actor, IntPtr field,
            out st_value value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_set_field(ulong run, Actor actor, IntPtr field,
            ref st_value value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_send_event(ulong run, ref st_event sent, IntPtr team);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_make_noise(ulong run, ref Vector place, double range,
            Actor source);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_damage(ulong run, Actor actor, double amount, Actor by);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_set_door(ulong run, IntPtr door, DoorChange change);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_get_door(ulong run, IntPtr door, ref st_door_info info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_add_route(ulong run, ref st_route_def def);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_add_slots(ulong run, ref st_slots_def def, out Actor made);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_poll_event(ulong run, ref st_event happened);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_poll_log(ulong run, ref st_log_line line);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_poll_order(ulong run, ref st_order order);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_find_path(ulong run, Actor actor, ref Vector from,
            ref Move move, [Out] Waypoint[] points, UIntPtr room, out UIntPtr count,
            out MoveStatus outcome);

#if SANDTABLE_RUNTIME
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_create_world(ref st_run_def def, IntPtr[] plugins,
            UIntPtr count, out ulong run);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_teleport(ulong run, Actor actor, ref Vector position,
            ref Vector forward);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int st_give_input(ulong run, ref st_input input);
#endif
    }
}
