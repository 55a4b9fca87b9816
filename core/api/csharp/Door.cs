using Sandtable.Interop;

namespace Sandtable
{
    public enum DoorChange { Open, Close, Lock, Unlock, Disable, Enable }

    public readonly struct DoorInfo
    {
        internal DoorInfo(st_door_info plain)
        {
            IsOpen = plain.is_open != 0;
            IsLocked = plain.is_locked != 0;
            IsEnabled = plain.is_enabled != 0;
        }

        public bool IsOpen { get; }
        public bool IsLocked { get; }
        /// <summary>Otherwise nobody gets through.</summary>
        public bool IsEnabled { get; }
    }
}
