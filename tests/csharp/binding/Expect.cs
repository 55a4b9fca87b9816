using System;
using System.Collections.Generic;
using System.Linq;

namespace Sandtable.Tests
{
    static class Expect
    {
        public static void That(bool holds, string claim)
        {
            if (!holds)
            {
                throw new Exception("It is not so that " + claim);
            }
        }

        public static void Equal<T>(T expected, T actual) =>
            That(EqualityComparer<T>.Default.Equals(expected, actual), $"{actual} is {expected}");

        public static void Items<T>(IEnumerable<T> actual, params T[] expected) =>
            That(actual.SequenceEqual(expected),
                $"[{string.Join("; ", actual)}] is [{string.Join("; ", expected)}]");

        public static void Near(Vector expected, Vector actual, double within = 1e-6) =>
            That((expected - actual).Length <= within, $"{actual} is near {expected}");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new Exception($"No {typeof(T).Name} was thrown.");
        }

        public static SandtableException Refused(ErrorCode code, Action action)
        {
            SandtableException error = Throws<SandtableException>(action);
            That(error.Code == code, $"{error.Code} ({error.Message}) is {code}");
            return error;
        }
    }
}
