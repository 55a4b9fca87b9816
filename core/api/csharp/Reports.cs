using Sandtable.Interop;

namespace Sandtable
{
    /// <summary>An event of the latest step.</summary>
    public readonly struct RunEvent
    {
        internal RunEvent(st_event plain)
        {
            Name = Utf8.Read(plain.name);
            Actor = plain.actor;
            Other = plain.other;
            Payload = Value.From(plain.payload);
        }

        public string Name { get; }
        /// <summary>Whom it befell or was sent to. Nobody, if it was sent to many.</summary>
        public Actor Actor { get; }
        /// <summary>The other party, or the sender.</summary>
        public Actor Other { get; }
        public Value Payload { get; }
    }

    public readonly struct LogLine
    {
        internal LogLine(st_log_line plain)
        {
            Actor = plain.actor;
            Text = Utf8.Read(plain.text);
            Code = Utf8.Read(plain.code);
        }

        public Actor Actor { get; }
        public string Text { get; }
        /// <summary>Of a problem; "" for what a Log node or a script wrote.</summary>
        public string Code { get; }
    }
}
