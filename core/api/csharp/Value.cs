using System;
using System.Globalization;
using Sandtable.Interop;

namespace Sandtable
{
    public enum ValueKind { None, Bool, Int, Float, Vector, String, Actor }

    /// <summary>
    /// What a key, a port or a payload holds. An enum's option is a string. Asking for another kind
    /// throws InvalidCastException, but an int will do for a float.
    /// </summary>
    public readonly struct Value : IEquatable<Value>
    {
        readonly st_value m_plain;
        readonly string m_text;

        Value(st_value plain, string text = null)
        {
            m_plain = plain;
            m_text = text;
        }

        public ValueKind Kind => m_plain.type;
        public bool AsBool => Expect(ValueKind.Bool).number != 0;
        public int AsInt => (int)Expect(ValueKind.Int).number;
        public double AsFloat => Kind == ValueKind.Int ? AsInt : Expect(ValueKind.Float).number;
        public Vector AsVector => Expect(ValueKind.Vector).vector;
        public string AsString => m_text ?? throw WrongKind(ValueKind.String);
        public Actor AsActor => Expect(ValueKind.Actor).actor;

        public static implicit operator Value(bool truth) =>
            new Value(new st_value { type = ValueKind.Bool, number = truth ? 1 : 0 });
        public static implicit operator Value(int number) =>
            new Value(new st_value { type = ValueKind.Int, number = number });
        public static implicit operator Value(double number) =>
            new Value(new st_value { type = ValueKind.Float, number = number });
        public static implicit operator Value(Vector vector) =>
            new Value(new st_value { type = ValueKind.Vector, vector = vector });
        public static implicit operator Value(Actor actor) =>
            new Value(new st_value { type = ValueKind.Actor, actor = actor });
        /// <summary>Null is a value of the kind None.</summary>
        public static implicit operator Value(string text) =>
            text == null ? new Value() : new Value(new st_value { type = ValueKind.String }, text);
#if UNITY_5_3_OR_NEWER
        public static implicit operator Value(UnityEngine.Vector3 vector) => (Vector)vector;
#endif

        public static bool operator ==(Value a, Value b) => a.Equals(b);
        public static bool operator !=(Value a, Value b) => !a.Equals(b);

        public bool Equals(Value other) =>
            Kind == other.Kind && m_text == other.m_text && m_plain.actor == other.m_plain.actor &&
            m_plain.number.Equals(other.m_plain.number) && m_plain.vector == other.m_plain.vector;
        public override bool Equals(object obj) => obj is Value && Equals((Value)obj);
        public override int GetHashCode() =>
            (m_text, m_plain.actor, m_plain.number, m_plain.vector).GetHashCode();

        public override string ToString()
        {
            switch (Kind)
            {
                case ValueKind.Bool: return AsBool ? "true" : "false";
                case ValueKind.Int:
                case ValueKind.Float: return AsFloat.ToString("R", CultureInfo.InvariantCulture);
                case ValueKind.Vector: return AsVector.ToString();
                case ValueKind.String: return AsString;
                case ValueKind.Actor: return "actor " + AsActor;
                default: return "none";
            }
        }

        internal static Value From(st_value plain)
        {
            switch (plain.type)
            {
                case ValueKind.Bool: return plain.number != 0;
                case ValueKind.Int: return (int)plain.number;
                case ValueKind.Float: return plain.number;
                case ValueKind.Vector: return plain.vector;
                case ValueKind.String: return Utf8.Read(plain.text);
                case ValueKind.Actor: return plain.actor;
                default: return default(Value);
            }
        }

        internal st_value ToNative(Loan loan)
        {
            st_value plain = m_plain;
            plain.text = loan.Text(m_text);
            return plain;
        }

        st_value Expect(ValueKind kind) => Kind == kind ? m_plain : throw WrongKind(kind);

        InvalidCastException WrongKind(ValueKind wanted) =>
            new InvalidCastException($"The value is of the kind {Kind}, not {wanted}.");
    }
}
