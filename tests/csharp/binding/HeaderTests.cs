using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Sandtable.Tests
{
    /// <summary>
    /// Holds the binding to the installed headers, which run.sh links as "include".
    /// </summary>
    static class HeaderTests
    {
        const BindingFlags Any =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        static readonly Type[] Types = typeof(Run).Assembly.GetTypes();
        static readonly string Header = Regex.Replace(
            File.ReadAllText("include/sandtable/types.h") +
            File.ReadAllText("include/sandtable/sandtable.h"),
            "(//|#).*", "");

        public static void EveryFunctionIsImportedWithItsSignature()
        {
            IEnumerable<string> declared = Matches(@"ST_API ([^;(]+) (st_\w+)\(([^)]*)\)")
                .Select(match => match[2].Value + ShapeOf(match[1].Value, match[3].Value));
            MethodInfo[] imports = Imports();
            ExpectSame(declared, imports.Select(import => import.Name + ShapeOf(import)));
            var marks = imports.Select(import => import.GetCustomAttribute<DllImportAttribute>());
            Expect.Items(marks.Select(mark => mark.CallingConvention).Distinct(),
                CallingConvention.Cdecl);
        }

        public static void EveryHostCallbackHasItsSignature()
        {
            string host = Matches(@"(?s)struct st_host \{(.*?)\}").Single()[1].Value;
            var declared = Regex.Matches(host, @"(\w+) \(\*(\w+)\)\(([^)]*)\)")
                .Select(match => match.Groups)
                .Select(match => match[2].Value + ShapeOf(match[1].Value, match[3].Value));
            var entries = Entries().Where(entry => entry.DeclaringType.Name == "HostCallbacks")
                .Select(entry => SnakeCaseOf(entry.Name) + ShapeOf(entry));
            ExpectSame(declared, entries);
        }

        public static void CallbacksAreStaticCdeclAndMarkedForAheadOfTimeCompilers()
        {
            Expect.Equal(Matches(@"\(\*\w+\)\(void\* user").Count(), Entries().Length);
            foreach (MethodInfo entry in Entries())
            {
                var signature =
                    (Type)entry.CustomAttributes.Single().ConstructorArguments.Single().Value;
                Expect.That(Delegate.CreateDelegate(signature, entry, false) != null,
                    $"{entry.Name} fits");
                Expect.Equal(CallingConvention.Cdecl,
                    signature.GetCustomAttribute<UnmanagedFunctionPointerAttribute>()
                        .CallingConvention);
            }
        }

        public static void EveryStructIsBlittableAndLaidOutAsInC()
        {
            // A handle is passed as its id.
            var facts = new Dictionary<string, long>
            {
                ["sizeof(st_bundle)"] = sizeof(ulong),
                ["sizeof(st_run)"] = sizeof(ulong)
            };
            var names = Matches(@"typedef struct (st_\w+) \{").Select(match => match[1].Value);
            foreach (string name in names.Except(new[] { "st_bundle", "st_run" }))
            {
                Type type = Types.FirstOrDefault(one => one.Name == name) ??
                    Types.Single(one => "st_" + SnakeCaseOf(one.Name) == name);
                facts[$"sizeof({name})"] = Marshal.SizeOf(type);
                foreach (FieldInfo field in type.GetFields(Any | BindingFlags.Instance))
                {
                    Expect.That(IsBlittable(field.FieldType), $"{name}.{field.Name} is blittable");
                    string member = SnakeCaseOf(Regex.Replace(field.Name, "^m_", ""));
                    facts[$"offsetof({name}, {member})"] = (long)Marshal.OffsetOf(type, field.Name);
                    facts[$"sizeof((({name}*)0)->{member})"] =
                        Marshal.SizeOf(Underlying(field.FieldType));
                }
            }
            ExpectInC(facts);
        }

        public static void EveryConstantHasItsValue()
        {
            var facts = new Dictionary<string, long> { ["ST_OK"] = 0, ["ST_EMPTY"] = 1 };
            AddConstants<ValueKind>(facts, "ST_");
            AddConstants<Status>(facts, "ST_");
            AddConstants<ErrorCode>(facts, "ST_ERROR_");
            AddConstants<MoveStatus>(facts, "ST_MOVE_");
            AddConstants<DoorChange>(facts, "ST_DOOR_");
            AddConstants<OrderKind>(facts, "ST_ORDER_");
            AddConstants<ComponentChange>(facts, "ST_COMPONENT_");
            var declared = Matches(@"\bST_(?!API)\w+").Select(match => match[0].Value);
            Expect.Items(declared.Except(facts.Keys));
            ExpectInC(facts);
        }

        static void ExpectSame(IEnumerable<string> declared, IEnumerable<string> bound) =>
            Expect.Items(bound.Except(declared), declared.Except(bound).ToArray());

        static void ExpectInC(Dictionary<string, long> facts)
        {
            var prints = facts.Keys.Select(fact => $"printf(\"%ld\\n\", (long){fact});\n");
            File.WriteAllText("facts.c", "#include <sandtable/sandtable.h>\n#include <stdio.h>\n" +
                "int main(void) {\n" + string.Concat(prints) + "}\n");
            Yard.OutputOf("cc", "-Iinclude facts.c -o facts");
            string[] answers = Yard.OutputOf(Path.GetFullPath("facts"), "").Split('\n');
            Expect.Items(facts.Where((fact, index) => answers[index] != fact.Value.ToString()));
        }

        static IEnumerable<GroupCollection> Matches(string pattern) =>
            Regex.Matches(Header, pattern).Select(match => match.Groups);

        static IEnumerable<MethodInfo> StaticMethods() =>
            Types.SelectMany(type => type.GetMethods(Any | BindingFlags.Static));

        static MethodInfo[] Imports() =>
            StaticMethods().Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl))
                .ToArray();

        static MethodInfo[] Entries() => StaticMethods().Where(method =>
            method.CustomAttributes.Any(mark =>
                mark.AttributeType.Name == "MonoPInvokeCallbackAttribute")).ToArray();

        static void AddConstants<T>(Dictionary<string, long> facts, string prefix)
        {
            foreach (object value in Enum.GetValues(typeof(T)))
            {
                facts[prefix + SnakeCaseOf(value.ToString()).ToUpperInvariant()] = (int)value;
            }
        }

        static string SnakeCaseOf(string name) =>
            Regex.Replace(name, "(?<=[a-z])(?=[A-Z])", "_").ToLowerInvariant();

        static Type Underlying(Type type) => type.IsEnum ? Enum.GetUnderlyingType(type) : type;

        static bool IsBlittable(Type type) =>
            type.IsValueType && type != typeof(bool) && type != typeof(char);

        // A signature as the calling convention sees it, such as "(UInt64, IntPtr) Int32".
        static string ShapeOf(MethodInfo method)
        {
            Func<Type,
                string> shapeOf = type => type.HasElementType && IsBlittable(type.GetElementType())
                ? nameof(IntPtr)
                : Underlying(type).Name;
            var parameters =
                method.GetParameters().Select(parameter => shapeOf(parameter.ParameterType));
            return $"({string.Join(", ", parameters)}) {shapeOf(method.ReturnType)}";
        }

        static string ShapeOf(string result, string parameters)
        {
            var shapes = new Dictionary<string, Type>
            {
                ["void"] = typeof(void),
                ["bool"] = typeof(byte),
                ["double"] = typeof(double),
                ["size_t"] = typeof(UIntPtr),
                ["int32_t"] = typeof(int),
                ["uint32_t"] = typeof(uint),
                ["st_result"] = typeof(int),
                ["st_actor"] = typeof(uint),
                ["st_bundle"] = typeof(ulong),
                ["st_run"] = typeof(ulong)
            };
            Func<string, string> shapeOf = text =>
                text.Contains("*") ? nameof(IntPtr) : shapes[text.Trim().Split(' ')[0]].Name;
            var given = parameters.Split(',').Where(text => text != "void").Select(shapeOf);
            return $"({string.Join(", ", given)}) {shapeOf(result)}";
        }
    }
}
