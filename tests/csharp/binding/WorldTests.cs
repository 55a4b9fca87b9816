using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using static Sandtable.Tests.Yard;

namespace Sandtable.Tests
{
    static class WorldTests
    {
        public static void AWholeWorldHasTheHashThatTheCommandLinePrints()
        {
            string printed = OutputOf("sandtable", "run stealth.json --ticks 600 --seed 7 --json");
            var setup =
                new Setup { Seed = 7, ParallelFor = (count, task) => Parallel.For(0, count, task) };
            using (Bundle bundle = Bundle.Open("stealth.json"))
            using (Run run = Run.World(bundle, setup))
            {
                run.Step(600);
                Expect.That(printed.Contains($"\"hash\": \"{run.Hash():x16}\""),
                    "the hashes are the same");
            }
        }

        public static void AnActorIsTeleported()
        {
            using (Run run = StartWorld())
            {
                run.Teleport(Zoe, new Vector(900, 300, 0), new Vector(0, 1, 0));
                run.Step();
                Expect.Near(new Vector(900, 300, 0), run.GetActor(Zoe).State.Position, 25);
                Expect.Near(new Vector(0, 1, 0), run.GetActor(Zoe).State.Forward);
            }
        }

        public static void InputGivesOrdersToTheSelectedUnits()
        {
            using (Run run = StartWorld())
            {
                Actor[] units = { Zoe, run.Add(400, 400) };
                var place = new Vector(300, 500, 0);
                run.GiveInput("right_click", place: place, units: units);
                run.GiveInput("right_click", isReleased: true, units: units);
                run.GiveInput("E", target: Zoe, units: new[] { units[1] });
                run.Step();
                var orders =
                    run.Events().Where(sent => sent.Name == "Go" || sent.Name == "Meet").ToList();
                Expect.Items(orders.Select(sent => sent.Actor), Zoe, units[1], units[1]);
                Expect.Items<Value>(orders.Select(sent => sent.Payload), place, place, Zoe);
            }
        }

        public static void APluginsTableIsHandedOver()
        {
            GCHandle table = GCHandle.Alloc(new long[] { 999, 0, 0, 0, 0, 0 }, GCHandleType.Pinned);
            string message = Expect.Refused(ErrorCode.Argument,
                () => StartWorld(table.AddrOfPinnedObject())).Message;
            table.Free();
            Expect.That(message.Contains("999"), "its version was read");
        }

        public static void EachKindOfRunRefusesTheOthersCalls()
        {
            using (Run world = StartWorld())
            using (Run hosted = Start())
            {
                Expect.Refused(ErrorCode.Unsupported, () => world.PollOrder(out Order order));
                Expect.Refused(ErrorCode.Unsupported, () => hosted.Teleport(Zoe, new Vector()));
                Expect.Refused(ErrorCode.Save, () => world.Load(hosted.Save()));
            }
        }

        static Run StartWorld(params IntPtr[] plugins)
        {
            using (Bundle bundle = Bundle.Open(Export))
            {
                return Run.World(bundle, new Setup { AllowStandIns = true }, plugins);
            }
        }
    }
}
