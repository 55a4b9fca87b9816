using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Sandtable.Kit
{
    /// <summary>Carries out one script of the kit: see docs/conformance.md.</summary>
    sealed class Script : IDisposable
    {
        readonly List<string> m_trace = new List<string>();
        readonly Setup m_setup = new Setup { Level = "", AllowStandIns = true };
        string[] m_shown = { };
        Bundle m_bundle;
        Run m_run;

        Run Run => m_run ?? (m_run = Run.Hosted(m_bundle, m_setup));

        public static List<string> TraceOf(string file)
        {
            using (var script = new Script())
            {
                try
                {
                    foreach (string line in File.ReadLines(file)
                        .Where(line => line != "" && line[0] != '#'))
                    {
                        script.Obey(line.Split(' '), Path.GetDirectoryName(file));
                    }
                }
                catch (SandtableException error) when (error.Code == ErrorCode.Bundle)
                {
                    script.m_trace.Add("refused " + error.Path);
                }
                return script.m_trace;
            }
        }

        public void Dispose()
        {
            m_run?.Dispose();
            m_bundle?.Dispose();
        }

        void Obey(string[] words, string folder)
        {
            switch (words[0])
            {
                case "bundle":
                    m_bundle = Bundle.Open(Path.Combine(folder, words[1]));
                    break;
                case "seed":
                    m_setup.Seed = ulong.Parse(words[1]);
                    break;
                case "leaf":
                    Bind(words[1], call => TickLeaf(words, call));
                    break;
                case "reverse":
                    Bind(words[1], TickInReverse);
                    break;
                case "actor":
                    Run.CreateActor(words[1], new Vector(), new Vector(),
                        words.Skip(2).SelectMany(OverridesIn).ToArray());
                    break;
                case "show":
                    m_shown = words.Skip(1).ToArray();
                    break;
                case "set":
                    Set(KeyAddress.Of(Words.ActorIn(words[1]), words[2]), words[3]);
                    break;
                case "send":
                    Run.SendEvent(words[2], Words.ActorIn(words[1]),
                        words.Length > 3 ? Words.ValueIn(words[3]) : new Value());
                    break;
                case "swap":
                    Run.SwapBrain(Words.ActorIn(words[1]), words[2]);
                    break;
                case "destroy":
                    Run.DestroyActor(Words.ActorIn(words[1]));
                    break;
                case "step":
                    for (int left = int.Parse(words[1]); left > 0; --left)
                    {
                        Step();
                    }
                    break;
                case "save":
                    byte[] saved = Run.Save();
                    m_run.Dispose();
                    m_run = null;
                    Run.Load(saved);
                    break;
                default:
                    throw new InvalidDataException("There is no command " + words[0]);
            }
        }

        static IEnumerable<Override> OverridesIn(string word)
        {
            string[] sides = word.Split('=', 2);
            Value[] items = Words.IsList(sides[1])
                ? Words.ItemsIn(sides[1])
                : new[] { Words.ValueIn(sides[1]) };
            return items.Select(item => new Override(sides[0], item));
        }

        void Set(KeyAddress key, string word)
        {
            if (Words.IsList(word))
            {
                Run.SetList(key, Words.ItemsIn(word));
            }
            else
            {
                Run.SetKey(key, Words.ValueIn(word));
            }
        }

        void Bind(string name, Func<NodeCall, Status> tick) => m_setup.Nodes[name] = new Node
        {
            Tick = tick,
            Start = call => m_trace.Add($"start {Words.For(call.Actor)} {name}"),
            Stop = call => m_trace.Add($"stop {Words.For(call.Actor)} {name}")
        };

        static Status TickInReverse(NodeCall call)
        {
            Status status = Status.Success;
            for (int child = call.ChildCount - 1; child >= 0 && status == Status.Success; --child)
            {
                status = call.TickChild(child);
            }
            return status;
        }

        Status TickLeaf(string[] words, NodeCall call)
        {
            char letter = words[2][(int)Math.Min(call.Tick, words[2].Length - 1)];
            string copied = words.Length > 3 ? " " + CopyPort(call, words[3], words[4]) : "";
            m_trace.Add($"call {Words.For(call.Actor)} {words[1]} {letter}{copied}");
            return (Status)Words.StatusLetters.IndexOf(letter);
        }

        static string CopyPort(NodeCall call, string from, string to)
        {
            try
            {
                Value value = call.Read(from);
                call.Write(to, value);
                return Words.For(value);
            }
            catch (SandtableException error) when (error.Code == ErrorCode.Type)
            {
                Value[] items = call.ReadList(from);
                call.WriteList(to, items);
                return Words.For(items);
            }
        }

        void Step()
        {
            m_trace.Add("tick " + Run.Tick);
            Run.Step();
            while (Run.PollLog(out LogLine line))
            {
                if (line.Code == "")
                {
                    m_trace.Add($"log {Words.For(line.Actor)} {line.Text}");
                }
            }
            while (Run.PollEvent(out RunEvent sent))
            {
                if (sent.Other != Actor.Nobody)
                {
                    string parties = Words.For(sent.Other) + " " + Words.For(sent.Actor);
                    string payload =
                        sent.Payload.Kind != ValueKind.None ? " " + Words.For(sent.Payload) : "";
                    m_trace.Add($"event {sent.Name} {parties}{payload}");
                }
            }
            foreach (Actor actor in Run.Actors())
            {
                char letter = Words.StatusLetters[(int)Run.GetActor(actor).Result];
                string keys = string.Concat(m_shown.Select(name => Shown(actor, name)));
                m_trace.Add($"actor {Words.For(actor)} {letter}{keys}");
            }
        }

        string Shown(Actor actor, string name)
        {
            try
            {
                return $" {name}={Words.For(Run.GetKey(actor, name))}";
            }
            catch (SandtableException error) when (error.Code == ErrorCode.Type)
            {
                return $" {name}={Words.For(Run.GetList(KeyAddress.Of(actor, name)))}";
            }
            catch (SandtableException error) when (error.Code == ErrorCode.NotFound)
            {
                return "";
            }
        }
    }
}
