// The structs of sandtable.h that hold pointers, under their own names. The rest are public.
using System;
using System.Runtime.InteropServices;

namespace Sandtable.Interop
{
    [StructLayout(LayoutKind.Sequential)]
    struct st_value
    {
        public ValueKind type;
        public Actor actor;
        public double number;
        public Vector vector;
        public IntPtr text;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_event
    {
        public IntPtr name;
        public Actor actor, other;
        public st_value payload;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_node
    {
        public ulong run;
        public Actor actor;
        public uint child_count;
        public long tick;
        public IntPtr state;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_node_def
    {
        public UIntPtr size;
        public IntPtr name;
        public UIntPtr state_size;
        public IntPtr user, tick, start, stop;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_actor_info
    {
        public UIntPtr size;
        public Actor actor;
        public Status result;
        public IntPtr name, id, archetype, team, graph;
        public ActorState state;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_host
    {
        public UIntPtr size;
        public IntPtr user;
        public IntPtr actor_created, actor_destroyed, read_actor;
        public IntPtr move_to, stop_moving, face, steer;
        public IntPtr line_of_sight, sound_distance, path_cost, floor_at, random_point;
        public IntPtr painted_value, cast_ray, overlaps;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_run_def
    {
        public UIntPtr size;
        public ulong bundle;
        public IntPtr level;
        public ulong seed;
        public IntPtr nodes;
        public UIntPtr node_count;
        public byte allow_stand_ins;
        public IntPtr parallel_for, user;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_run_info
    {
        public UIntPtr size;
        public long tick;
        public int tick_rate;
        public IntPtr level;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_override
    {
        public IntPtr name;
        public st_value value;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_actor_def
    {
        public UIntPtr size;
        public IntPtr archetype;
        public Vector position, forward;
        public IntPtr overrides;
        public UIntPtr override_count;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_key
    {
        public IntPtr name;
        public Actor actor;
        public IntPtr team, subgraph;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_door_info
    {
        public UIntPtr size;
        public byte is_open, is_locked, is_enabled;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_route_def
    {
        public UIntPtr size;
        public IntPtr name, points;
        public UIntPtr point_count;
        public IntPtr waits;
        public byte goes_back;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_slots_def
    {
        public UIntPtr size;
        public IntPtr tag;
        public Vector position, forward;
        public int count, queue;
        public double spacing;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_log_line
    {
        public UIntPtr size;
        public Actor actor;
        public IntPtr text, code;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_order
    {
        public UIntPtr size;
        public OrderKind kind;
        public int change;
        public Actor actor, target;
        public IntPtr name;
        public Vector place, direction;
        public double amount, range, speed;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct st_input
    {
        public UIntPtr size;
        public IntPtr key;
        public byte is_released;
        public Vector pointer;
        public Actor target;
        public IntPtr units;
        public UIntPtr unit_count;
    }
}
