using Sandtable.Interop;

namespace Sandtable
{
    public enum OrderKind
    {
        /// <summary>One bullet of the weapon Name, from Place along Direction.</summary>
        Shot,
        /// <summary>Amount, to Target. Below 0 it heals. Answer with Run.Damage.</summary>
        Damage,
        /// <summary>Direction on Target: an impulse, or a force for Amount seconds.</summary>
        Push,
        /// <summary>The door Name has had this DoorChange, from whoever. Show it.</summary>
        Door,
        /// <summary>ComponentChange to the component Name of Target.</summary>
        Component,
        /// <summary>Show the clip Name, of Amount seconds. With no name, stop it.</summary>
        Clip
    }

    public enum ComponentChange { Add, Remove, Enable, Disable }

    /// <summary>What a brain wants of the game besides moving. Pass over an unknown kind.</summary>
    public readonly struct Order
    {
        readonly st_order m_plain;

        internal Order(st_order plain)
        {
            m_plain = plain;
            Name = Utf8.Read(plain.name);
        }

        public OrderKind Kind => m_plain.kind;
        public DoorChange DoorChange => (DoorChange)m_plain.change;
        public ComponentChange ComponentChange => (ComponentChange)m_plain.change;
        /// <summary>Whether a clip is to be shown over and over.</summary>
        public bool Repeats => m_plain.change == 1;
        /// <summary>Who gave it, or nobody for a door. Like Target, it may be gone.</summary>
        public Actor Actor => m_plain.actor;
        public Actor Target => m_plain.target;
        public string Name { get; }
        public Vector Place => m_plain.place;
        public Vector Direction => m_plain.direction;
        public double Amount => m_plain.amount;
        /// <summary>Of a shot, whose Amount is its damage.</summary>
        public double Range => m_plain.range;
        /// <summary>Of a shot. 0 is a ray.</summary>
        public double Speed => m_plain.speed;
    }
}
