using System;
using System.Linq;
using System.Reflection;

namespace Sandtable.Tests
{
    /// <summary>Runs every public method of every class whose name ends in Tests.</summary>
    static class Program
    {
        static int Main()
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException error)
                {
                    Console.Error.WriteLine($"{test.Name}: {error.InnerException}");
                    ++failed;
                }
            }
            Console.WriteLine($"{tests.Length - failed} tests passed, and {failed} failed.");
            return tests.Length > 0 && failed == 0 ? 0 : 1;
        }
    }
}
