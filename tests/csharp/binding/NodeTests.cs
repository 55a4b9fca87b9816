using System;
using System.Collections.Generic;
using System.Linq;
using static Sandtable.Tests.Yard;

namespace Sandtable.Tests
{
    static class NodeTests
    {
        struct Progress
        {
            public char Letter;
            public int Ticks;
        }

        public static void UnboundNodesAreRefusedByNameUnlessStandInsAreAllowed()
        {
            string message =
                Expect.Refused(ErrorCode.Unbound, () => Start(setup: new Setup())).Message;
            Expect.That(message.Contains("Œuvre") && message.Contains("Wrap"), "it names both");
            using (Run run = Start(setup: Binding(Doing(call => { }))))
            {
                Expect.Items(run.UnboundNodes(), "Wrap");
            }
            Expect.Refused(ErrorCode.Argument, () => Start(setup: Binding(new Node())));
        }

        public static void StateIsEachUsesOwnAndIsSaved()
        {
            var seen = new List<int>();
            var work = Doing(call => seen.Add(++call.State<Progress>().Ticks));
            work.StateSize = Node.SizeOf<Progress>();
            work.Start = call => call.State<Progress>().Letter = 'Ω';
            work.Stop = call => seen.Add(call.State<Progress>().Letter);
            var wrap = Doing(call =>
            {
                call.State<long>() = -1;
                call.TickChild(0);
                Expect.Equal(-1, call.State<long>());
            });
            wrap.StateSize = sizeof(long);
            using (Run run = Start("Work", setup: Binding(work, wrap)))
            {
                run.Step(2);
                byte[] saved = run.Save();
                run.Add(0, 0, new Override("brain.graph", "Work"));
                run.Step();
                run.Load(saved);
                run.Step();
                run.SwapBrain(Zoe, "Work");
                run.Step();
                Expect.Items(seen, 1, 2, 3, 1, 3, 'Ω', 1);
            }
        }

        public static void StateThatHasNoRoomOrHoldsAReferenceIsRefused()
        {
            var work = Doing(call => call.State<long>() = 1);
            work.StateSize = sizeof(int);
            using (Run run = Start("Work", setup: Binding(work)))
            {
                Expect.Throws<InvalidOperationException>(run.Step);
            }
            Expect.Throws<ArgumentException>(() => Node.SizeOf<KeyValuePair<string, int>>());
            work.StateSize = -1;
            Expect.Refused(ErrorCode.Argument, () => Start(setup: Binding(work)));
        }

        public static void PortsCarryValuesAndLists()
        {
            Node work = Doing(call =>
            {
                Value[] words = call.ReadList("words");
                call.WriteList("words",
                    words.Append($"№{call.Tick + call.Read("size").AsInt}").ToArray());
                Expect.Refused(ErrorCode.Type, () => call.Write("size", 1));
                Expect.Refused(ErrorCode.NotFound, () => call.Read("sise"));
            });
            using (Run run = Start("Work", setup: Binding(work)))
            {
                run.Step(2);
                Expect.Items<Value>(run.GetList(KeyAddress.Of(Zoe, "words")), "№3", "№4");
            }
        }

        public static void ADecoratorTicksAndStopsItsChild()
        {
            var calls = new List<string>();
            Node work = Doing(call => calls.Add("tick"));
            work.Stop = call => calls.Add("stop");
            Node wrap = Doing(call =>
            {
                calls.Add($"{call.ChildCount} {call.TickChild(0)}");
                call.StopChild(0);
                Expect.Refused(ErrorCode.Argument, () => call.TickChild(-1));
            });
            using (Run run = Start("Work", setup: Binding(work, wrap)))
            {
                run.Step();
                Expect.Items(calls, "tick", "1 Running", "stop");
            }
        }

        public static void ItLocatesOnlyThoseWhoAreThere()
        {
            var places = new List<Vector?>();
            Node work = Doing(call =>
                places.Add(call.TryLocate((Actor)2, out Vector place) ? place : (Vector?)null));
            using (Run run = Start("Work", setup: Binding(work)))
            {
                run.Step();
                run.Add(300, 400);
                run.Step();
                Expect.Items(places, null, new Vector(300, 400, 0));
            }
        }

        public static void ACallThatIsOverIsRefusedEvenDuringALaterOne()
        {
            var calls = new List<NodeCall>();
            Node work = Doing(call =>
            {
                calls.ForEach(earlier =>
                    Expect.Throws<InvalidOperationException>(() => earlier.Read("size")));
                calls.Add(call);
            });
            using (Run run = Start("Work", setup: Binding(work)))
            {
                run.Step(2);
                Expect.Throws<InvalidOperationException>(() => calls[1].State<byte>() = 1);
                Expect.Throws<InvalidOperationException>(() => calls[1].Read("size"));
                Expect.Throws<InvalidOperationException>(() => new NodeCall().Read("size"));
            }
        }
    }
}
