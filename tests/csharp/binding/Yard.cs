using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace Sandtable.Tests
{
    /// <summary>
    /// The project beside these tests. run.sh exports it in Unreal's axes and centimetres, so that
    /// nothing passes by being the same on both sides of the border.
    /// </summary>
    static class Yard
    {
        public const string Export = "yard.json";
        /// <summary>The one placed actor, who stands at (200, 200, 0).</summary>
        public const Actor Zoe = (Actor)1;

        public static Run Start(string graph = "Idle", Host host = null, Setup setup = null)
        {
            using (Bundle bundle = Bundle.Open(Export))
            {
                Run run = Run.Hosted(bundle, setup ?? new Setup { AllowStandIns = true }, host);
                run.SwapBrain(Zoe, graph);
                return run;
            }
        }

        /// <summary>
        /// For the graph Work, which is the decorator Wrap over the action Œuvre.
        /// </summary>
        public static Setup Binding(Node work, Node wrap = null)
        {
            var setup = new Setup { AllowStandIns = true };
            setup.Nodes["Œuvre"] = work;
            if (wrap != null)
            {
                setup.Nodes["Wrap"] = wrap;
            }
            return setup;
        }

        public static Node Doing(Action<NodeCall> tick) => new Node
        {
            Tick = call =>
            {
                tick(call);
                return Status.Running;
            }
        };

        public static int AddSizeToState(NodeCall call)
        {
            ref int sum = ref call.State<int>();
            sum += call.Read("size").AsInt;
            return sum;
        }

        public static Actor Add(this Run run, double x, double y, params Override[] overrides) =>
            run.CreateActor("Walker", new Vector(x, y, 0), new Vector(), overrides);

        public static void Step(this Run run, int ticks)
        {
            for (int tick = 0; tick < ticks; ++tick)
            {
                run.Step();
            }
        }

        public static List<RunEvent> Events(this Run run)
        {
            var events = new List<RunEvent>();
            while (run.PollEvent(out RunEvent happened))
            {
                events.Add(happened);
            }
            return events;
        }

        public static string OutputOf(string program, string arguments)
        {
            var start = new ProcessStartInfo(program, arguments)
            {
                RedirectStandardOutput = true,
                UseShellExecute = false
            };
            using (Process process = Process.Start(start))
            {
                string output = process.StandardOutput.ReadToEnd();
                process.WaitForExit();
                Expect.That(process.ExitCode == 0, $"{program} {arguments} succeeds");
                return output;
            }
        }
    }
}
