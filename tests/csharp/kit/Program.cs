using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Sandtable.Kit
{
    /// <summary>Runs each script in a folder, and compares what it prints with its trace.</summary>
    static class Program
    {
        static int Main(string[] arguments)
        {
            string[] scripts = Directory.GetFiles(arguments.Single(), "*.script");
            int failed = 0;
            foreach (string script in scripts.OrderBy(name => name, StringComparer.Ordinal))
            {
                try
                {
                    Compare(Script.TraceOf(script),
                        File.ReadAllLines(Path.ChangeExtension(script, "trace")));
                }
                catch (Exception error)
                {
                    Console.Error.WriteLine($"{script}: {error.Message}");
                    ++failed;
                }
            }
            Console.WriteLine($"{scripts.Length - failed} scripts passed, and {failed} failed.");
            return scripts.Length > 0 && failed == 0 ? 0 : 1;
        }

        static void Compare(List<string> actual, string[] expected)
        {
            int same = actual.Zip(expected, (one, other) => one == other)
                .TakeWhile(isSame => isSame).Count();
            if (same == 0 || same < Math.Max(actual.Count, expected.Length))
            {
                throw new InvalidDataException(
                    $"line {same + 1} is \"{actual.ElementAtOrDefault(same)}\", " +
                    $"but should be \"{expected.ElementAtOrDefault(same)}\"");
            }
        }
    }
}
