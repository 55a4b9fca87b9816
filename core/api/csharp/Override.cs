namespace Sandtable
{
    /// <summary>A value for one actor, in place of its archetype's.</summary>
    public readonly struct Override
    {
        /// <param name="name">An actor key, or "COMPONENT.FIELD" as in "sight.range". The component
        /// is added if it is lacking. For a list, give the name once for each item.</param>
        /// <param name="value">A reference is a string.</param>
        public Override(string name, Value value)
        {
            Name = name;
            Value = value;
        }

        public string Name { get; }
        public Value Value { get; }
    }
}
