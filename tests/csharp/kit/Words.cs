using System;
using System.Globalization;
using System.Linq;

namespace Sandtable.Kit
{
    /// <summary>Values, as scripts and traces spell them.</summary>
    static class Words
    {
        public const string StatusLetters = "SFR";

        public static string For(Actor actor) =>
            ((uint)actor).ToString(CultureInfo.InvariantCulture);

        public static string For(Value[] items) => "[" + string.Join(";", items.Select(For)) + "]";

        public static string For(Value value)
        {
            switch (value.Kind)
            {
                case ValueKind.Bool: return value.AsBool ? "b:1" : "b:0";
                case ValueKind.Int: return "i:" + value;
                case ValueKind.Float: return "f:" + BitsOf(value.AsFloat);
                case ValueKind.Vector:
                    Vector vector = value.AsVector;
                    return $"v:{BitsOf(vector.X)},{BitsOf(vector.Y)},{BitsOf(vector.Z)}";
                case ValueKind.String: return "s:" + value;
                default: return "a:" + For(value.AsActor);
            }
        }

        public static Actor ActorIn(string word) =>
            (Actor)uint.Parse(word, CultureInfo.InvariantCulture);

        public static bool IsList(string word) => word[0] == '[';

        public static Value[] ItemsIn(string word) => word.Substring(1, word.Length - 2)
            .Split(';', StringSplitOptions.RemoveEmptyEntries).Select(ValueIn).ToArray();

        public static Value ValueIn(string word)
        {
            string rest = word.Substring(2);
            switch (word[0])
            {
                case 'b': return rest == "1";
                case 'i': return int.Parse(rest, CultureInfo.InvariantCulture);
                case 'f': return NumberOf(rest);
                case 'v':
                    double[] parts = rest.Split(',').Select(NumberOf).ToArray();
                    return new Vector(parts[0], parts[1], parts[2]);
                case 's': return rest;
                default: return ActorIn(rest);
            }
        }

        static string BitsOf(double number) =>
            BitConverter.DoubleToInt64Bits(number).ToString("x16");

        static double NumberOf(string bits) =>
            BitConverter.Int64BitsToDouble(Convert.ToInt64(bits, 16));
    }
}
